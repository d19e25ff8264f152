"""A Reply as the parts of a Discord message."""

import io
import re
from typing import Any, Self

import discord
from discord import ui

from bot.replies import Form, Reply

PRESS_EVENT = "knightbot_press"


class AnyButton(ui.DynamicItem[ui.Button[ui.View]], template=r"[a-z]+:.*"):
    """Every button that the bot shows. Its id holds all its state, so it works after a restart."""

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(ui.Button(custom_id=match.string))

    async def callback(self, interaction: discord.Interaction) -> None:
        interaction.client.dispatch(PRESS_EVENT, interaction, self.custom_id)


def message_parts(reply: Reply) -> dict[str, Any]:
    """Keyword arguments that every kind of send accepts."""
    parts: dict[str, Any] = {"content": reply.markdown}
    if reply.buttons:
        parts["view"] = view = ui.View(timeout=None)
        for row, buttons in enumerate(reply.buttons):
            for button in buttons:
                style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
                view.add_item(ui.Button(label=button.label, custom_id=button.id, style=style, row=row))
        view.stop()  # AnyButton takes the presses, so discord.py need not keep this view
    if file := reply.attachment:
        parts["file"] = discord.File(io.BytesIO(file.data), file.name, description=file.alt_text)
    return parts


def modal_for(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id)
    field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", placeholder=form.placeholder, max_length=300)
    modal.add_item(ui.Label(text=form.label, component=field))
    modal.stop()  # the submission is matched by its id, so that a form left open survives a restart
    return modal


def submitted_id(interaction: discord.Interaction) -> str:
    """A form's id with its text on the end, which reads like a button's id."""
    data: dict[str, Any] = dict(interaction.data or {})
    fields = [field for row in data["components"] for field in row.get("components") or [row["component"]]]
    return f"{data['custom_id']}:{fields[0]['value']}"
