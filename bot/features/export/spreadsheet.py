"""Results as CSV that a spreadsheet opens as it is."""

import codecs
import csv
import io
from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo

from bot.core.calendar import FOR_EVER, end_of, local_day, start_of
from bot.core.context import Services
from bot.core.registry import Result
from bot.errors import UserError
from bot.notation.times import read_date
from bot.notation.words import normalise, unknown_word
from bot.puzzles.attempts import MOST_POINTS

_COLUMNS = "activity,number,date,member,name,points,out_of,right,answered,points_by_question,level"
HEADER = codecs.BOM_UTF8 + f"{_COLUMNS}\r\n".encode()  # without the mark, Excel garbles accents


@dataclass(frozen=True)
class Dates:
    """The first and last days of an export, either of which may be left open."""

    first: date | None = None
    last: date | None = None

    @property
    def words(self) -> str:
        return " ".join(f"{word} {day}" for word, day in (("from", self.first), ("to", self.last)) if day)


def read_dates(text: str) -> Dates:
    words = normalise(text).lower().split()
    days = dict[str, date]()
    while words:
        unnamed = "to" if days else "from"
        keyword = unnamed if words[0][0].isdigit() else words.pop(0)
        if keyword not in ("from", "to") or keyword in days:
            raise unknown_word(keyword)
        days[keyword] = read_date(words.pop(0) if words else "")
    return Dates(days.get("from"), days.get("to"))


async def results(services: Services, club_id: int, dates: Dates, zone: tzinfo) -> AsyncGenerator[list[Result], None]:
    """Give a club's results one set at a time, so that other work goes on in between."""
    if dates.first and dates.last and dates.first > dates.last:
        raise UserError("The first date comes after the last.")
    period = range(
        start_of(dates.first, zone) if dates.first else 0, end_of(dates.last, zone) if dates.last else FOR_EVER
    )
    async with services.database.long_read(club_id) as db:
        for feature in services.registry.features:
            if feature.results:
                async for page in feature.results(db, club_id, period, services.now()):
                    yield page


def as_csv(page: Sequence[Result], names: Mapping[int, str | None], zone: tzinfo) -> bytes:
    """Write results as rows. An id is written as a mention, since a spreadsheet would round so long a number."""
    csv.writer(text := io.StringIO()).writerows(_rows(page, names, zone))
    return text.getvalue().encode(errors="replace")


def _rows(page: Sequence[Result], names: Mapping[int, str | None], zone: tzinfo) -> Iterable[Sequence[object]]:
    for activity, number, opened_at, user_id, points, level in page:
        given = {question: score for question, score in enumerate(points, start=1) if score is not None}
        who = f"<@{user_id}>", _as_text(names.get(user_id) or "")
        scores = sum(given.values()), MOST_POINTS * len(points), sum(map(bool, given.values())), len(given)
        detail = " ".join([f"q{question}:{score}" for question, score in given.items()])
        yield activity, number, local_day(opened_at, zone), *who, *scores, detail, level


def _as_text(name: str) -> str:
    """Keep a spreadsheet from taking a name such as =1+1 or 1-2 for a formula or a date."""
    return name if not name or name[0].isalpha() else f"'{name}"
