"""A quiz's public post."""

from dataclasses import replace
from datetime import tzinfo

from bot.core import preferences
from bot.core.replies import Button, Reply
from bot.features.quiz.posting import stored_schedules
from bot.features.quiz.quizzes import Quiz
from bot.features.quiz.standings import club_goal, scorekeeper, streaks
from bot.language import _, filled, joined, plural
from bot.puzzles.puzzle import Puzzle
from bot.puzzles.screens import boards_for, question_card
from bot.store.database import Connection
from bot.wording import level_name, lines, timestamp


async def announcement(
    db: Connection, quiz: Quiz, first: Puzzle, now: int, zone: tzinfo, *, action: str = "quiz"
) -> Reply:
    """Show a quiz's first question, with how many have played and the club's streak."""
    pictures = (await preferences.of_club(db, quiz.club_id)).pictures
    title = _("Daily knight quiz #{number}", number=quiz.number)
    if first.level != "normal":
        title = filled("{title} ({level})", title=title, level=level_name(first.level))
    card = question_card(first, title, boards_for(pictures))
    buttons = [Button(_("Play"), f"{action}:{quiz.id}", primary=True), Button(_("Level"), "levels:")]
    if not pictures and first in quiz.questions:
        buttons.append(Button(_("Picture"), f"diagram:{quiz.id}:1"))
    players = await scorekeeper.count_players(db, quiz.id)
    news = [plural("{count} has played", "{count} have played", players) if players else _("Be the first to play")]
    if streak := await streaks.of_club(db, quiz, now):
        news.append(_("🔥 club streak {streak}", streak=streak))
    about = plural(
        "{count} question and a tour, until {time}",
        "{count} questions and a tour, until {time}",
        len(quiz.questions),
        time=timestamp(quiz.closes_at),
    )
    return replace(
        card,
        footer=lines(joined(" · ", news), await _goal_line(db, quiz, zone)),
        small_print=lines(card.small_print, about),
        buttons=[buttons],
    )


async def _goal_line(db: Connection, quiz: Quiz, zone: tzinfo) -> str:
    goal = await club_goal.so_far(db, quiz, zone)
    if not goal:
        return ""
    if goal.points >= goal.target:
        return _("🎯 Week's goal met: {points:,} of {target:,}", points=goal.points, target=goal.target)
    return plural(
        "🎯 Week's goal: {points:,} of {count} point",
        "🎯 Week's goal: {points:,} of {count} points",
        goal.target,
        points=goal.points,
    )


async def scheduled_post(db: Connection, quiz: Quiz, now: int, zone: tzinfo) -> Reply:
    """Make the post that the schedule sends. It has a button id of its own, by which it can be found after a crash."""
    stored = await stored_schedules.get(db, quiz.club_id)
    post = await announcement(db, quiz, quiz.questions[0], now, zone, action="post")
    return replace(post, role_id=stored.schedule.role_id if stored else None)
