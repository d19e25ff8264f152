"""What the bot says once, when it joins a server."""

from bot.core.replies import Reply
from bot.wording import Spelling, lines


def greeting(spell: Spelling) -> Reply:
    return Reply(
        lines(
            "Hello! I set knight puzzles. Three things to try:",
            f"{spell('quiz')}: today's three questions",
            f"{spell('knight a1 h8')}: the fewest moves between two squares",
            f"{spell('quiz setup 09:00 Berlin')}: a quiz every morning (for admins)",
        )
    )
