"""`!settings`."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from bot.core import preferences
from bot.core.buttons import check_confirmation, confirm_button
from bot.core.command_help import CommandHelp
from bot.core.context import Context, Server
from bot.core.preferences import ClubLevel, Preferences
from bot.core.registry import Action, Command, Feature
from bot.core.replies import Reply
from bot.errors import UserError, suggesting
from bot.notation.mentions import take_channels, take_role
from bot.notation.words import Words, normalise, unknown_word
from bot.wording import Spelling, lines, listed, quoted, timestamp

Boards = Literal["text", "pictures"]
_MOST_CHANNELS = 25
_LEVELS: tuple[ClubLevel, ...] = get_args(ClubLevel)
_BOARDS: tuple[Boards, ...] = get_args(Boards)
_SETTING = re.compile(r"(?i)(?<!\S)(level|boards?|channels?|prefix|coach|season)(?:[:=]|(?!\S))")
_SETTING_OF: dict[str, str] = dict.fromkeys(_LEVELS, "level") | dict.fromkeys((*_BOARDS, "picture"), "boards")
NOBODY = 0


@dataclass(frozen=True)
class Changes:
    """The settings that a manager asks to change. One that is empty stays as it is."""

    level: ClubLevel | None = None
    boards: Boards | None = None
    channels: str = ""  # mentions or #names, or "all"
    prefix: str = ""
    coach_role_id: int | None = None
    season: bool = False


def read_changes(text: str) -> Changes:
    stray, *parts = _SETTING.split(normalise(text))
    for word in stray.split():  # a value by itself, as in `settings easy`
        if word.lower() not in _SETTING_OF:
            raise unknown_word(word, [*TOPIC.options, *_SETTING_OF])
        parts += [_SETTING_OF[word.lower()], word]
    given = {name.lower().removesuffix("s"): value.strip() for name, value in zip(parts[::2], parts[1::2], strict=True)}
    if len(given) < len(parts) // 2:
        raise UserError("Give each setting once.")
    for name, value in given.items():
        if not value and name != "season":
            raise UserError(f"That needs a value. {TOPIC.options.get(name) or TOPIC.options[f'{name}s']}.")
    role_id, rest = take_role(given.get("coach", ""))
    level = Words(given.get("level", ""))
    boards = Words(given.get("board", ""))
    coach = Words(rest)
    changes = Changes(
        level=level.choice(_LEVELS),
        boards="pictures" if boards.flag("picture") else boards.choice(_BOARDS),
        channels=given.get("channel", ""),
        prefix=given.get("prefix", ""),
        coach_role_id=NOBODY if coach.choice(["none", "off", "everyone"]) else role_id,
        season="season" in given,
    )
    for words in level, boards, coach, Words(given.get("season", "")):
        words.finish()
    return changes


async def _settings(ctx: Context, changes: Changes) -> Reply:
    if changes == Changes():
        return Reply(_described(ctx, ctx.preferences), private=True)
    ctx.require_manager()
    with suggesting("settings level easy"):
        values = _values(ctx, changes)
    sentences = []
    if values:
        async with ctx.transaction() as db:
            ctx.preferences = await preferences.change(db, ctx.club_id, **values)
            if changes.boards and not ctx.caller.server_id:
                await preferences.choose_pictures(db, ctx.user_id, values["pictures"])
        sentences = ["Saved.", _described(ctx, ctx.preferences), *_consequences(ctx, changes)]
    if not changes.season:
        return Reply(lines(*sentences))
    warning = "A new season starts the all-time table again from 0. Nothing is deleted, and streaks go on."
    return Reply(
        lines(*sentences, warning), buttons=[[confirm_button(ctx, "Start a new season", "season")]], private=True
    )


def _values(ctx: Context, changes: Changes) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if changes.level:
        values["level"] = changes.level
    if changes.boards:
        values["pictures"] = changes.boards == "pictures"
    if changes.prefix:
        values["prefix"] = _prefix(normalise(changes.prefix).strip(), ctx.services.prefix)
    if changes.channels or changes.coach_role_id is not None:
        if not (server := ctx.caller.server):
            raise UserError("Channels and coaches are for a Discord server.")
        if changes.coach_role_id:
            server.check_role(changes.coach_role_id)
        if changes.coach_role_id is not None:
            values["coach_role_id"] = changes.coach_role_id or None
        if changes.channels:
            values["channel_ids"] = _channel_ids(changes.channels, server)
    return values


def _channel_ids(text: str, server: Server) -> tuple[int, ...]:
    names, rest = take_channels(text)
    words = Words(rest)
    words.skip("and")
    if words.flag("all") == bool(names) or len(names) > _MOST_CHANNELS:
        raise UserError(f"Name 1 to {_MOST_CHANNELS} channels, each with its #, or say `all`.")
    words.finish()
    channel_ids = tuple(dict.fromkeys(map(server.channel_id, names)))
    for channel_id in channel_ids:
        server.check_can_post(channel_id)
    return channel_ids


def _prefix(prefix: str, usual: str) -> str | None:
    """Discord's app takes over a line that starts with /, and would turn the others into mentions."""
    if not re.fullmatch(r"[^\s`/<@#][^\s`<@]{0,9}", prefix) or not prefix.isprintable():
        raise UserError(
            f"{quoted(prefix).capitalize()} will not do as a prefix: "
            "use 1 to 10 characters such as ? or k!, with no spaces."
        )
    return None if prefix == usual else prefix


def _described(ctx: Context, chosen: Preferences) -> str:
    ramp = " (easy on Monday and Tuesday, hard at the weekend)" if chosen.level == "ramp" else ""
    sentences = [
        f"**{'Server' if ctx.caller.server_id else 'Your'} settings**",
        f"Level: {chosen.level}{ramp}",
        f"Boards: {'pictures' if chosen.pictures else 'text'}",
        f"Prefix: `{chosen.prefix or ctx.services.prefix}`",
    ]
    if ctx.caller.server_id:
        sentences.append(
            f"Channels: {listed([f'<#{channel}>' for channel in chosen.channel_ids], _MOST_CHANNELS) or 'all'}"
        )
        sentences.append(f"Coaches: managers{f' and <@&{chosen.coach_role_id}>' if chosen.coach_role_id else ''}")
    return lines(
        *sentences, f"Season: since {timestamp(chosen.season_at, 'D') if chosen.season_at else 'the first quiz'}"
    )


def _consequences(ctx: Context, changes: Changes) -> list[str]:
    in_server = bool(ctx.caller.server_id)
    consequences = (
        ("The level applies from the next quiz.", changes.level),
        (f"Commands now look like {Spelling(ctx.preferences.prefix or ctx.services.prefix)('quiz')}.", changes.prefix),
        ("Slash commands and mentioning me work whatever the prefix.", changes.prefix and in_server),
        (f"{ctx.spell('settings')} still works in every channel.", ctx.preferences.channel_ids and changes.channels),
    )
    return [sentence for sentence, applies in consequences if applies]


async def _press_season(ctx: Context, arguments: str) -> Reply:
    ctx.require_manager()
    asked_at = check_confirmation(ctx, arguments, "settings season")
    async with ctx.transaction() as db:
        if ((await preferences.of_club(db, ctx.club_id)).season_at or 0) <= asked_at:  # or the press is a double
            await preferences.change(db, ctx.club_id, season_at=max(ctx.now(), asked_at + 1))
            for feature in ctx.services.registry.features:
                if feature.new_season:
                    await feature.new_season(db, ctx.club_id, ctx.now())
    return Reply("A new season has begun. Everyone starts from 0.", private=True)


TOPIC = CommandHelp(
    "settings",
    "Level, pictures, channels, prefix and coaches",
    ("settings", "settings easy", "settings pictures", "settings prefix ?", "settings season"),
    options={
        "level": "The quiz's level: easy, normal, hard, or ramp from easy on Monday to hard at the weekend",
        "boards": "Show boards as text or as pictures",
        "channels": "Where I answer, such as #chess #puzzles, or all",
        "prefix": "What typed commands start with, such as ?",
        "coach": "A role that may set homework and see its results; none, or everyone, clears it",
        "season": "Start the all-time table afresh",
    },
    note="In a server, changing them needs Manage Server.",
    audience="Run a club",
)
SETTINGS = Command(TOPIC, read_changes, _settings, anywhere=True)
FEATURE = Feature(
    [SETTINGS],
    {"season": Action(_press_season, takes=(str,), edits=True)},
    member_tables=["members"],
    club_tables=["clubs"],
)
