"""The public message after a quiz has closed: its answers, who did well, and once a week the crown."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta, tzinfo
from itertools import groupby

from bot.core.calendar import local_day, monday_of, start_of
from bot.core.names import Lookup, shown_names
from bot.core.preferences import Level
from bot.core.ranking import medal, ranked
from bot.core.replies import Button, Reply
from bot.features.quiz.divisions import CLUB, DIVISIONS, Division
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import scorekeeper, tallies
from bot.features.quiz.standings.scorekeeper import Day
from bot.features.quiz.standings.tallies import Tallies
from bot.puzzles import sets
from bot.puzzles.generator import LEVELS
from bot.store.database import Connection, rows
from bot.wording import lines, listed, stopwatch

_NAMES_IN_A_LINE = 5
_NAMES_IN_A_SHORT_LINE = 3
_MILESTONES = (3, 7, 14, 30, 365)  # and every 50


async def reveal(db: Connection, quiz: Quiz, zone: tzinfo, lookup: Lookup, *, scheduled: bool = False) -> Reply:
    """Make a closed quiz's reveal. A scheduled one has a button id by which it can be found after a crash."""
    days = await scorekeeper.days_of(db, quiz.id)
    names = await shown_names(lookup, [day.user_id for day in days])
    days_present = [day for day in days if day.user_id in names]
    points = await sets.points_by_member(db, quiz.id)
    sections = [
        _answers(quiz, points),
        _honours(days_present, names, {user_id for user_id, row in points.items() if all(row)}),
        [line for level in LEVELS for line in _other_level(level, days_present, names)],
        await _crown(db, quiz, zone, lookup),
    ]
    score = Button("My score", f"{'reveal' if scheduled else 'score'}:{quiz.id}")
    return Reply(
        "\n\n".join(lines(*section) for section in sections if section),
        title=f"Daily knight quiz #{quiz.number}: {len(days):,} played",
        buttons=[[score, Button("Replay", f"replay:{quiz.number}:{quiz.id}", primary=True)]],
        file_name=f"quiz-{quiz.number}.txt",
    )


def _answers(quiz: Quiz, points: Mapping[int, Sequence[int | None]]) -> list[str]:
    sentences = []
    for index, puzzle in enumerate(quiz.questions):
        given = [score for row in points.values() if (score := row[index]) is not None]
        share = f"{sum(map(bool, given)) / len(given):.0%} right" if given else "no answers"
        sentences.append(f"**{index + 1}.** {puzzle.journey.capitalize()}: {share}.")
        sentences.append(f"||{puzzle.answer_in_words}: {puzzle.written(puzzle.route)}||")
    return sentences


def _honours(days: Sequence[Day], names: Mapping[int, str], all_right: Collection[int]) -> list[str]:
    """Name the newcomers and the personal bests first, so that the same few do not head every reveal."""
    scorers = [day for day in days if day.points and day.division == CLUB]
    flawless = [day for day in scorers if day.user_id in all_right]
    best = flawless or [day for day in scorers if day.points == scorers[0].points]
    improved = [day for day in days if day.earlier_best is not None and day.points > day.earlier_best]
    milestones = [day for day in days if day.streak in _MILESTONES or (day.streak and day.streak % 50 == 0)]
    milestones.sort(key=lambda day: -day.streak)
    groups = {
        "👋 First quiz": [names[day.user_id] for day in days if day.earlier_best is None],
        "📈 Personal best": [f"{names[day.user_id]} ({day.points})" for day in improved],
        "⭐ All 3 right" if flawless else "⭐ Best score": [f"{names[day.user_id]} ({day.points})" for day in best],
        "⏱️ Fastest tour": _fastest([day for day in days if day.division == CLUB], names),
        "🔥 Quizzes in a row": [f"{names[day.user_id]} ({day.streak})" for day in milestones],
    }
    return [f"{heading}: {listed(members, _NAMES_IN_A_LINE)}." for heading, members in groups.items() if members]


def _fastest(days: Sequence[Day], names: Mapping[int, str]) -> list[str]:
    times = sorted((day.tour_ms, day.user_id) for day in days if day.tour_ms is not None)
    return [f"{names[user_id]} ({stopwatch(milliseconds)})" for milliseconds, user_id in times[:1]]


def _other_level(level: Level, days: Sequence[Day], names: Mapping[int, str]) -> list[str]:
    days = [day for day in days if day.division == level]
    if not days:
        return []
    best = [f"{names[day.user_id]} ({day.points})" for day in days if day.points and day.points == days[0].points]
    parts = [f"**{level.capitalize()}**: {len(days):,} played."]
    if best:
        parts.append(f"⭐ {listed(best, _NAMES_IN_A_SHORT_LINE)}")
    parts += [f"⏱️ {fastest}" for fastest in _fastest(days, names)]
    return [" ".join(parts)]


async def _crown(db: Connection, quiz: Quiz, zone: tzinfo, lookup: Lookup) -> list[str]:
    """Name last week's winners, if this is the first reveal of a week. By then all that week's quizzes have closed."""
    monday = monday_of(local_day(quiz.closes_at, zone))
    if await _closing_of_last_played(db, quiz) >= start_of(monday, zone):
        return []
    two_back, one_back, this_week = (start_of(monday - timedelta(weeks=weeks), zone) for weeks in (2, 1, 0))
    sentences = []
    gains: dict[int, int] = {}
    for division in DIVISIONS:
        table = await tallies.in_period(db, quiz.club_id, division, range(one_back, this_week))
        before = await tallies.in_period(db, quiz.club_id, division, range(two_back, one_back))
        gains |= {user_id: table[user_id].points - before[user_id].points for user_id in table.keys() & before.keys()}
        sentences += await _winners(
            division, {user_id: tally for user_id, tally in table.items() if tally.points}, lookup
        )
    risers = await ranked(lookup, {user_id: gain for user_id, gain in gains.items() if gain > 0}, 1)
    if most_improved := [place.name for place in risers if place.number == 1]:
        sentences.append(f"🌱 Most improved: {listed(most_improved, _NAMES_IN_A_SHORT_LINE)} (+{risers[0].score})")
    return ["👑 **Last week's winners**", *sentences] if sentences else []


async def _winners(division: Division, table: Tallies, lookup: Lookup) -> list[str]:
    """Name the first three places of the club's own table, or the first of another level's."""
    last_place = 3 if division == CLUB else 1
    places = [place for place in await tallies.places(lookup, table, _NAMES_IN_A_LINE) if place.number <= last_place]
    sentences = []
    for _, sharing in groupby(places, key=lambda place: place.number):
        first, *others = sharing
        winners = listed([place.name for place in (first, *others)], _NAMES_IN_A_SHORT_LINE)
        where = "" if division == CLUB else f" ({division})"
        sentences.append(f"{medal(first)} {winners}{where}: {tallies.described(table[first.user_id])}")
    return sentences


async def _closing_of_last_played(db: Connection, quiz: Quiz) -> int:
    sql = """SELECT closes_at FROM quizzes WHERE club_id = ? AND number < ?
             AND EXISTS (SELECT 1 FROM quiz_days WHERE quiz_id = id) ORDER BY number DESC LIMIT 1"""
    found = await rows(db, sql, quiz.club_id, quiz.number)
    return found[0][0] if found else 0
