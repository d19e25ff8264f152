"""Boards, squares and the knight's move."""

from dataclasses import dataclass
from typing import TypeAlias

Square: TypeAlias = int
"""`rank * files + file`, both counted from 0: a1 is 0, and on 8x8 h8 is 63."""

MAX_SIDE = 1000

JUMPS = ((1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2))
"""(files right, ranks up), clockwise from the top. Warnsdorff's rule breaks its ties in this order."""


def file_name(file: int) -> str:
    """a to z, then aa, ab and so on, like a spreadsheet's columns."""
    lead, last = divmod(file, 26)
    return (file_name(lead - 1) if lead else "") + chr(ord("a") + last)


@dataclass(frozen=True)
class Board:
    """A rectangle of squares. The knight may jump over the blocked ones but not land on them."""

    files: int = 8
    ranks: int = 8
    blocked: frozenset[Square] = frozenset()

    def __post_init__(self) -> None:
        if not all(isinstance(side, int) and 1 <= side <= MAX_SIDE for side in (self.files, self.ranks)):
            raise ValueError(f"each side of a board is 1 to {MAX_SIDE} squares, not {self.files!r}x{self.ranks!r}")
        object.__setattr__(self, "blocked", frozenset(self.blocked))  # a caller's set or list would not hash
        for square in self.blocked:
            self.require(square)

    @property
    def area(self) -> int:
        return self.files * self.ranks

    @property
    def free_count(self) -> int:
        return self.area - len(self.blocked)

    @property
    def size(self) -> str:
        return f"{self.files}x{self.ranks}"

    def square(self, file: int, rank: int) -> Square:
        return rank * self.files + file

    def coordinates(self, square: Square) -> tuple[int, int]:
        """(file, rank)"""
        return square % self.files, square // self.files

    def name(self, square: Square) -> str:
        return f"{file_name(square % self.files)}{square // self.files + 1}"

    def is_dark(self, square: Square) -> bool:
        """a1 is dark, as in chess."""
        return sum(self.coordinates(square)) % 2 == 0

    def is_jump(self, origin: Square, target: Square) -> bool:
        """Whether the two squares are a knight's move apart, blocked or not."""
        files = self.files
        return abs((origin % files - target % files) * (origin // files - target // files)) == 2

    def moves(self, square: Square) -> list[Square]:
        """The free squares that are a knight's move away."""
        files, ranks = self.files, self.ranks
        rank, file = divmod(square, files)
        return [
            target
            for right, up in JUMPS
            if 0 <= file + right < files
            and 0 <= rank + up < ranks
            and (target := square + up * files + right) not in self.blocked
        ]

    def require(self, square: Square) -> None:
        """Raise ValueError unless the square is on the board."""
        if not isinstance(square, int) or not 0 <= square < self.files * self.ranks:
            raise ValueError(f"square {square!r} is not on the {self.size} board")

    def require_free(self, square: Square) -> None:
        """Raise ValueError unless the knight may stand on the square."""
        self.require(square)
        if square in self.blocked:
            raise ValueError(f"{self.name(square)} is blocked")


STANDARD = Board()
