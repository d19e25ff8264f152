"""`/play`."""

from bot.discord_app.slash.binding import slash
from bot.features.play.commands import PLAY
from bot.notation.requests import Request


@slash(PLAY)
async def play(start: str = "", size: str = "", flip: bool = False) -> Request:
    return Request(start, size=size, flip=flip)


COMMANDS = [play]
