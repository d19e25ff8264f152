"""The public messages: a quiz's post and its reveal."""

from dataclasses import replace

from bot.position import arrowed
from bot.quiz.questions import QUESTIONS_A_DAY
from bot.render import with_board
from bot.replies import MESSAGE_LIMIT, Button, Reply, counted, listed
from bot.store import scores
from bot.store.database import Connection
from bot.store.quizzes import Quiz

_ROOM_FOR_A_NAME = 30
_GUESSES_SHOWN = 10


def moment(instant: int) -> str:
    """Discord shows this in each reader's own zone."""
    return f"<t:{instant}:f>"


def announcement(quiz: Quiz, *, scheduled: bool = False) -> Reply:
    """A scheduled post has a button id of its own, by which it can be found in the channel after a crash."""
    first = quiz.questions[0]
    text = (
        f"**Daily knight quiz #{quiz.number}**: {QUESTIONS_A_DAY} questions, open until {moment(quiz.closes_at)}.\n"
        f"First: how many moves does the knight need {first.journey}? Press Play to answer."
    )
    play = Button("Play", f"{'post' if scheduled else 'quiz'}:{quiz.id}", primary=True)
    return replace(with_board(text, first.diagram), buttons=[[play, Button("Picture", f"diagram:{quiz.id}:1")]])


async def reveal(db: Connection, quiz: Quiz, *, scheduled: bool = False) -> Reply:
    players, guesses = await scores.players(db, quiz.id), await scores.guesses(db, quiz.id)
    lines = [f"**Daily knight quiz #{quiz.number}** is closed: {counted(len(players), 'member')} played."]
    for number, question in enumerate(quiz.questions, start=1):
        lines.append(f"**{number}.** {question.journey.capitalize()}. {question.setting}")
        lines.append(f"||{counted(question.moves, 'move')}: {arrowed(question.route)}||")
        spread = [f"{count:,} said {guess or 'an illegal route'}" for asked, guess, count in guesses if asked == number]
        if spread:
            lines.append(f"Guesses: ||{listed(spread, _GUESSES_SHOWN)}||")
    perfect = [f"<@{user_id}> ({points})" for user_id, right, points in players if right == QUESTIONS_A_DAY]
    room = (MESSAGE_LIMIT - len("\n".join(lines)) - 100) // _ROOM_FOR_A_NAME
    lines.append(f"All three right, with their points: {listed(perfect, room) or 'nobody'}.")
    return Reply("\n".join(lines), buttons=[[Button("My score", f"{'reveal' if scheduled else 'score'}:{quiz.id}")]])
