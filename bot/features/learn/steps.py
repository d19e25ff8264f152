"""The steps of the first lesson. Each asks one thing, and has one right choice."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess

from bot.boards.position import Layout
from bot.errors import UserError
from bot.notation.words import number_in, split_words
from bot.puzzles.kinds.distance import Distance
from bot.puzzles.puzzle import Puzzle
from bot.wording import listed
from engine import Square


@dataclass(frozen=True)
class Step:
    """One idea about the knight, with a question on it."""

    title: str
    question: str
    puzzle: Puzzle
    right: str  # the label of the right choice
    praise: str
    correction: str
    choices: Sequence[str] = ()  # none means every square that the knight could jump to

    @property
    def hops(self) -> list[Square]:
        """The squares whose names are written on the board."""
        return [] if self.choices else self.puzzle.hops_after([self.puzzle.start])

    @property
    def labels(self) -> Sequence[str]:
        return self.choices or [self.puzzle.board.name(hop) for hop in self.hops]

    def choice_in(self, text: str) -> str:
        """Give the label that a press or a typed answer names."""
        word = " ".join(split_words(text)).lower()
        for label in self.labels:
            if label.lower() in (word, str(number_in(word))):
                return label
        raise UserError(f"Choose {listed(self.labels, last='or')}.")


def _journey(start: Square, target: Square, moves: int, pieces: str = "") -> Puzzle:
    return Distance(start, (target,), Layout(pieces=pieces), moves, "easy")


STEPS = (
    Step(
        title="How a knight moves",
        question="It goes two squares, then one to the side. Hop to the star!",
        puzzle=_journey(chess.D4, chess.E6, 1),
        right="e6",
        praise="Two up and one across, like the letter L.",
        correction="That is a knight's move too, but the star is on e6.",
    ),
    Step(
        title="It jumps",
        question="It jumps over pieces, but it cannot land on its own. Jump out to the star!",
        puzzle=_journey(chess.D4, chess.B5, 1, "8/8/8/2PPP3/2P1P3/2PPP3/8/8"),
        right="b5",
        praise="No other piece could get out of there.",
        correction="You jumped! Now find the star: it is on the left.",
    ),
    Step(
        title="It changes colour",
        question="The knight is on a dark square. What colour will it land on?",
        puzzle=_journey(chess.D4, chess.F5, 1),
        choices=("Dark", "Light"),
        right="Light",
        praise="Every move changes colour. So the same colour takes 2, 4 or 6 moves.",
        correction="Follow the L to the star, and look at the squares beside it.",
    ),
    Step(
        title="Count the moves",
        question="Fewest moves from **b1** to the star on **e4**?",
        puzzle=_journey(chess.B1, chess.E4, 2),
        choices=("1", "2", "3", "4"),
        right="2",
        praise="Find a square that is one jump from both. That is what the quiz asks.",
        correction="Hop to c3 in your head. How far is the star from there?",
    ),
    Step(
        title="Keep safe",
        question="The rook attacks every **x**. Which hop towards the star is safe?",
        puzzle=_journey(chess.B1, chess.E4, 2, "2r5/8/8/8/8/8/8/8"),
        choices=("c3", "d2"),
        right="d2",
        praise="Never land on an attacked square, even if the way round is longer.",
        correction="The rook would take the knight on c3.",
    ),
)
