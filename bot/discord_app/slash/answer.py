"""`/answer`."""

from discord import app_commands

from bot.discord_app.slash.binding import slash
from bot.features.answer.commands import ANSWER, TypedAnswer, read_typed_answer


@slash(ANSWER)
async def answer(answer: str, question: app_commands.Range[int, 1, 3] | None = None) -> TypedAnswer:
    return read_typed_answer(answer, question)


COMMANDS = [answer]
