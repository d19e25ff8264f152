"""`knightbot worksheet` and `knightbot export`: commands whose answer is a file."""

import asyncio
import re
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, aclosing
from random import SystemRandom

from bot.app import open_services
from bot.config import Settings, load_settings
from bot.core import preferences
from bot.errors import Failure, UserError, suggesting
from bot.features.export.spreadsheet import HEADER, as_csv, read_dates, results
from bot.features.worksheet.sheets import read_sheet, settled, worksheet
from bot.terminal.saving import save
from bot.wording import SHELL, counted


def print_worksheet(options: Namespace) -> None:
    with suggesting("worksheet 12 collect --output sheet.pdf"):
        if options.output and options.output.suffix.lower() != ".pdf":
            raise UserError(f"--output takes a file ending in .pdf, not {options.output.name}.")
        reply = worksheet(settled(read_sheet(" ".join(options.words)), SystemRandom()), SHELL)
    assert reply.attachment
    print(f"{reply.plain}\nSaved to {save(reply.attachment, options.output)}")


def export(options: Namespace) -> None:
    if not re.fullmatch(r"[0-9]{1,19}", options.server_id) or int(options.server_id) >= 1 << 63:
        raise UserError("A server's id is a number: in Discord, turn on Developer Mode and choose Copy Server ID.")
    settings = load_settings(options.config)
    if not settings.database.exists():
        raise Failure(f"There is no database at {settings.database} to export from.")
    asyncio.run(_export(settings, int(options.server_id), options))


async def _export(settings: Settings, club_id: int, options: Namespace) -> None:
    """Write a server's results, with no limit on size and with no names, which only Discord knows."""
    dates = read_dates(" ".join(options.words))
    count = 0
    async with open_services(settings, processes=0) as services:
        zone = services.zone_of(await preferences.of_club(services.database.reader, club_id))
        async with AsyncExitStack() as files:
            async for page in await files.enter_async_context(aclosing(results(services, club_id, dates, zone))):
                if page and not count:
                    stream = files.enter_context(options.output.open("wb")) if options.output else sys.stdout.buffer
                    stream.write(HEADER)
                if page:
                    stream.write(as_csv(page, {}, zone))
                    count += len(page)
    if not count:
        when = " in those dates" if dates.words else ""
        raise UserError(f"There are no results for the server {club_id}{when}.")
    if options.output:
        print(f"Saved {counted(count, 'row')} to {options.output.resolve()}")
