"""What the bot says once, when it joins a server."""

from bot.core.replies import Reply, command_button
from bot.wording import Spelling, lines


def greeting(spell: Spelling) -> Reply:
    return Reply(
        lines(
            f"{spell('quiz')}: today's three questions",
            f"{spell('knight a1 h8')}: the fewest moves between two squares",
            f"{spell('quiz setup 09:00 Berlin')}: a quiz every morning (for managers)",
        ),
        title="Hello! I set knight puzzles.",
        small_print="Boards are text until a manager chooses pictures.",
        buttons=[
            [command_button("Today's quiz", "quiz", primary=True, private=False), command_button("Learn", "learn")],
            [command_button("Use pictures", "settings boards pictures")],
        ],
    )
