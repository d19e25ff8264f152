"""The public messages: a quiz's post and its reveal."""

from dataclasses import replace
from datetime import timedelta, tzinfo
from itertools import groupby

from bot.boards.position import route_text
from bot.core.calendar import local_day, monday_of, start_of
from bot.core.names import NAMES_IN_A_LOOKUP, Lookup, shown_names
from bot.core.ranking import medal, ranked
from bot.core.replies import Button, Reply
from bot.features.quiz import scores
from bot.features.quiz.quizzes import Quiz
from bot.puzzles import asking, sets
from bot.store.database import Connection
from bot.wording import counted, lines, listed, timestamp

_NAMES_SHOWN = 5
_MILESTONES = (3, 7, 14, 30, 365)  # and every 50


def announcement(quiz: Quiz, *, pictures: bool, scheduled: bool = False) -> Reply:
    """Make a quiz's post. A scheduled one has a button id of its own, by which it can be found after a crash."""
    first = quiz.questions[0]
    level = "" if first.level == "normal" else f" ({first.level})"
    card = asking.question_card(first, f"Daily knight quiz #{quiz.number}{level}", asking.boards_for(pictures))
    buttons = [Button("Play", f"{'post' if scheduled else 'quiz'}:{quiz.id}", primary=True)]
    if not pictures:
        buttons.append(Button("Picture", f"diagram:{quiz.id}:1"))
    about = f"{len(quiz.questions)} questions, open until {timestamp(quiz.closes_at)}"
    return replace(card, small_print=lines(card.small_print, about), buttons=[buttons])


async def reveal(db: Connection, quiz: Quiz, zone: tzinfo, names: Lookup, *, scheduled: bool = False) -> Reply:
    points = await sets.points_by_member(db, quiz.id)
    told = [f"**Daily knight quiz #{quiz.number}** is closed: {counted(len(points), 'member')} played."]
    for index, puzzle in enumerate(quiz.questions):
        given = [score for row in points.values() if (score := row[index]) is not None]
        share = f"{sum(map(bool, given)) / len(given):.0%} right" if given else "no answers"
        told.append(f"**{index + 1}.** {puzzle.journey.capitalize()}: {share}.")
        told.append(f"||{counted(puzzle.moves, 'move')}: {route_text(puzzle.route)}||")
    told += await _honours(db, quiz, {user_id for user_id, row in points.items() if all(row)}, names)
    told += await _crown(db, quiz, zone, names)
    return Reply(lines(*told), buttons=[[Button("My score", f"{'reveal' if scheduled else 'score'}:{quiz.id}")]])


async def _honours(db: Connection, quiz: Quiz, all_right: set[int], lookup: Lookup) -> list[str]:
    days = [day for day in await scores.of_quiz(db, quiz.id) if day.points]
    best = [day for day in days if day.user_id in all_right] or [day for day in days if day.points == days[0].points]
    streaks = sorted(
        (day for day in days if day.streak in _MILESTONES or day.streak % 50 == 0), key=lambda day: -day.streak
    )
    names = await shown_names(
        lookup, {day.user_id for day in best[: NAMES_IN_A_LOOKUP // 2] + streaks[: NAMES_IN_A_LOOKUP // 2]}
    )

    def a_few(group: list[scores.Day], figure: str) -> str:
        present = [day for index, day in enumerate(group) if day.user_id in names or index >= NAMES_IN_A_LOOKUP // 2]
        return listed(
            [f"{names.get(day.user_id, 'someone')} ({getattr(day, figure)})" for day in present], _NAMES_SHOWN
        )

    headings = (
        (f"⭐ All {len(quiz.questions)} right" if all_right else "⭐ Best score", a_few(best, "points")),
        ("🔥 Quizzes in a row", a_few(streaks, "streak")),
    )
    return [f"{heading}: {members}." for heading, members in headings if members]


async def _crown(db: Connection, quiz: Quiz, zone: tzinfo, names: Lookup) -> list[str]:
    """Last week's winners, if this is the first reveal of a week. By then all that week's quizzes have closed."""
    monday = monday_of(local_day(quiz.closes_at, zone))
    if await scores.closing_of_last_played(db, quiz.club_id, before=quiz.number) >= start_of(monday, zone):
        return []
    last_week = range(start_of(monday - timedelta(days=7), zone), start_of(monday, zone))
    table = (await scores.in_period(db, quiz.club_id, last_week)).table()
    places = await ranked(names, {user_id: points for user_id, points in table.items() if points}, _NAMES_SHOWN)
    told = []
    for _, sharing in groupby((place for place in places if place.number <= 3), key=lambda place: place.number):
        first, *others = sharing
        winners = listed([place.name for place in (first, *others)], _NAMES_SHOWN)
        told.append(f"{medal(first)} {winners}: {counted(first.score, 'point')}")
    return ["👑 **Last week's winners**", *told] if told else []
