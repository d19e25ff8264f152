"""`/export`. It is shown to everyone, since Discord cannot tell who has the coach role."""

from bot.discord_app.slash.binding import slash
from bot.features.export.commands import EXPORT
from bot.features.export.spreadsheet import ExportRequest, Scope
from bot.notation.times import read_date


@slash(EXPORT)
async def export(from_: str = "", to: str = "", only: Scope | None = None) -> ExportRequest:
    return ExportRequest(read_date(from_) if from_ else None, read_date(to) if to else None, only)


COMMANDS = [export]
