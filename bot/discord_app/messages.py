"""A Reply as the parts of a Discord message."""

import io
from typing import Any

import discord
from discord import ui

from bot.core.replies import Form, Reply

_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_PRIMARY = discord.ButtonStyle.primary.value
_SECONDARY = discord.ButtonStyle.secondary.value


class _Buttons(ui.View):
    """A reply's buttons. Presses are matched by id, so they outlive a restart and need no callbacks."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(timeout=None)
        self._rows = reply.buttons
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {
                "type": _ROW,
                "components": [
                    {
                        "type": _BUTTON,
                        "style": _PRIMARY if button.primary else _SECONDARY,
                        "label": button.label,
                        "custom_id": button.id,
                    }
                    for button in row
                ],
            }
            for row in self._rows
        ]


def message_parts(reply: Reply) -> dict[str, Any]:
    """Give a reply as the keyword arguments that every kind of send accepts."""
    parts: dict[str, Any] = {"content": reply.markdown}
    if reply.buttons:
        parts["view"] = _Buttons(reply)
    if file := reply.attachment:
        parts["files"] = [discord.File(io.BytesIO(file.data), file.name, description=file.alt_text)]
    if reply.role_id:
        parts["allowed_mentions"] = discord.AllowedMentions(roles=[discord.Object(reply.role_id)])
    if reply.member_id:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(reply.member_id)])
    return parts


def edit_parts(reply: Reply) -> dict[str, Any]:
    """Give a reply as the arguments of an edit, which must also take away the old buttons and picture."""
    parts = message_parts(reply)
    return {"view": None, "attachments": parts.pop("files", []), **parts}


def modal_for(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=form.placeholder, max_length=300)
    modal.add_item(ui.Label(text=form.label, component=field))
    modal.stop()  # the submission is matched by its id, so that a form left open survives a restart
    return modal


def pressed_id(interaction: discord.Interaction) -> str:
    """Give a pressed button's id; or a form's id with its text on the end, which reads like one."""
    data: dict[str, Any] = dict(interaction.data or {})
    fields = [field for row in data.get("components", ()) for field in row.get("components") or [row["component"]]]
    return ":".join([data["custom_id"], *(field["value"] for field in fields[:1])])
