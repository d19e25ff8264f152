"""The quiz's part of `!stats`, and of an export."""

from collections import Counter
from collections.abc import AsyncIterator
from datetime import timedelta

from bot.core.calendar import local_day, start_of
from bot.core.context import Context
from bot.core.registry import Result
from bot.features.quiz import quizzes, scores, streaks
from bot.features.quiz.leaderboard import HELD_BACK
from bot.puzzles import sets
from bot.store.database import Connection
from bot.wording import counted

_FORTNIGHT = 14
_GOOD_DAY = 5


async def stats(ctx: Context) -> list[str]:
    """In public it leaves out what was typed in the channel, and the open quiz's distances, which are its answers."""
    async with ctx.services.database.long_read(ctx.club_id, one_moment=True) as db:
        return await _stats(ctx, db)


async def _stats(ctx: Context, db: Connection) -> list[str]:
    club_id = ctx.club_id
    user_id = ctx.user_id
    now = ctx.now()
    quiz = await quizzes.open_now(db, club_id, now)
    todays = await sets.attempts(db, quiz.id, user_id) if quiz and ctx.caller.heard_by_others else {}
    held = [attempt for attempt in todays.values() if attempt.overheard]
    held_points = sum(attempt.points for attempt in held)
    solved_in_secret = quiz and held and held_points == sum(attempt.points for attempt in todays.values())

    points, correct, answered = await scores.by_distance(db, club_id, user_id)
    streak = await streaks.of_member(
        db, club_id, user_id, now, before=quiz.number if quiz and solved_in_secret else None
    )
    right = f"{correct.total() - sum(attempt.points > 0 for attempt in held)} of {answered.total() - len(held)} right"
    told = [
        f"Daily quiz: {counted(points - held_points, 'point')}, {right}. Streak: {streak.current} (best {streak.best})."
    ]

    since = start_of(local_day(now, ctx.zone) - timedelta(days=_FORTNIGHT - 1), ctx.zone)
    days = await scores.recent_days(db, club_id, user_id, since)
    if quiz and (held or days.get(quiz.id) is None):
        days.pop(quiz.id, None)
    if any(score is not None for score in days.values()):
        told.append(f"Last fortnight: {''.join(map(_mark, days.values()))}")
        told.append(f"(🟩 {_GOOD_DAY} points or more, 🟨 fewer, ⬛ none, ⬜ not played)")

    if quiz:
        answered -= Counter(quiz.questions[number - 1].moves for number in todays)
        correct -= Counter(quiz.questions[number - 1].moves for number in todays if todays[number].points)
    if answered:
        by_distance = ", ".join(
            f"{counted(moves, 'move')} {correct[moves]}/{answered[moves]}" for moves in sorted(answered)
        )
        told.append(f"By distance: {by_distance}.")
    return told + [HELD_BACK] * bool(held)


def _mark(points: int | None) -> str:
    return "⬜" if points is None else "🟩" if points >= _GOOD_DAY else "🟨" if points else "⬛"


async def results(db: Connection, club_id: int, period: range, now: int) -> AsyncIterator[list[Result]]:
    for quiz_id, number, opened_at, closes_at, closed in await quizzes.opened_in(db, club_id, period):
        points = await sets.points_by_member(db, quiz_id, hide_overheard=not closed and now < closes_at)
        yield [Result("quiz", number, opened_at, user_id, row) for user_id, row in points.items()]
