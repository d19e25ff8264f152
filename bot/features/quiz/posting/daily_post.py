"""A quiz's public post."""

from dataclasses import replace
from datetime import tzinfo

from bot.core import preferences
from bot.core.replies import Button, Reply
from bot.features.quiz.posting import stored_schedules
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import club_goal, scorekeeper, streaks
from bot.puzzles.puzzle import Puzzle
from bot.puzzles.screens import boards_for, question_card
from bot.store.database import Connection
from bot.wording import lines, timestamp


async def announcement(
    db: Connection, quiz: Quiz, first: Puzzle, now: int, zone: tzinfo, *, action: str = "quiz"
) -> Reply:
    """Show a quiz's first question, with how many have played and the club's streak."""
    pictures = (await preferences.of_club(db, quiz.club_id)).pictures
    level = "" if first.level == "normal" else f" ({first.level})"
    card = question_card(first, f"Daily knight quiz #{quiz.number}{level}", boards_for(pictures))
    buttons = [Button("Play", f"{action}:{quiz.id}", primary=True), Button("Level", "levels:")]
    if not pictures and first in quiz.questions:
        buttons.append(Button("Picture", f"diagram:{quiz.id}:1"))
    players = await scorekeeper.count_players(db, quiz.id)
    news = [f"{players:,} {'has' if players == 1 else 'have'} played" if players else "Be the first to play"]
    if streak := await streaks.of_club(db, quiz, now):
        news.append(f"🔥 club streak {streak}")
    about = f"{len(quiz.questions)} questions and a tour, until {timestamp(quiz.closes_at)}"
    return replace(
        card,
        footer=lines(" · ".join(news), await _goal_line(db, quiz, zone)),
        small_print=lines(card.small_print, about),
        buttons=[buttons],
    )


async def _goal_line(db: Connection, quiz: Quiz, zone: tzinfo) -> str:
    goal = await club_goal.so_far(db, quiz, zone)
    if not goal:
        return ""
    if goal.points >= goal.target:
        return f"🎯 Week's goal met: {goal.points:,} of {goal.target:,}"
    return f"🎯 Week's goal: {goal.points:,} of {goal.target:,} points"


async def scheduled_post(db: Connection, quiz: Quiz, now: int, zone: tzinfo) -> Reply:
    """Make the post that the schedule sends. It has a button id of its own, by which it can be found after a crash."""
    stored = await stored_schedules.get(db, quiz.club_id)
    post = await announcement(db, quiz, quiz.questions[0], now, zone, action="post")
    return replace(post, role_id=stored.schedule.role_id if stored else None)
