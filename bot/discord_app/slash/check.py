"""`/check`."""

from bot.discord_app.slash.binding import slash
from bot.features.check.commands import CHECK


@slash(CHECK)
async def check(route: str, size: str = "", avoid: str = "") -> str:
    return f"{route}\n{size} {avoid and f'avoid {avoid}'}"


COMMANDS = [check]
