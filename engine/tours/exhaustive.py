"""An exhaustive search for a path through every square, which decides moves and not squares.

An imaginary square, linked to the start and to every allowed end, turns the path into a loop, in which each square has
exactly two moves. The search takes or drops one move at a time, and follows up what each choice forces. That finds a
hopeless corner of the board at once, where walking the knight about would find it only on getting there.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.board import Square
from engine.tours.errors import SearchLimit
from engine.tours.search import Links


@dataclass
class _Choices:
    """The moves decided so far, in lists by square. A set of squares is an integer, so that a copy is cheap."""

    undecided: list[int]
    taken: list[int]
    far_end: list[int]  # for a square at one end of a fragment of path, the square at its other end
    moves_left: int

    def copy(self) -> "_Choices":
        return _Choices(self.undecided[:], self.taken[:], self.far_end[:], self.moves_left)

    def drop(self, a: int, b: int) -> list[int]:
        """Rule a move out, and give the squares that this affects."""
        self.undecided[a] &= ~(1 << b)
        self.undecided[b] &= ~(1 << a)
        return [a, b]

    def take(self, a: int, b: int) -> list[int]:
        """Put a move in the path, and give the squares that this affects."""
        self.taken[a] |= 1 << b
        self.taken[b] |= 1 << a
        self.moves_left -= 1
        one, other = self.far_end[a], self.far_end[b]
        self.far_end[one] = other
        self.far_end[other] = one
        too_soon_to_close = self.drop(one, other) if self.moves_left > 1 else []
        return self.drop(a, b) + too_soon_to_close

    def follow_up(self, affected: list[int]) -> bool:
        """Make every forced choice. False if some square can no longer get its two moves."""
        while affected:
            square = affected.pop()
            options = self.undecided[square]
            needed = 2 - self.taken[square].bit_count()
            if not 0 <= needed <= options.bit_count():
                return False
            if options and needed in (0, options.bit_count()):
                affected += (self.take if needed else self.drop)(square, options.bit_length() - 1)
        return True

    def tightest_move(self) -> tuple[int, int]:
        """Pick an undecided move of the square that has the fewest."""
        _, square = min((options.bit_count(), square) for square, options in enumerate(self.undecided) if options)
        return square, self.undecided[square].bit_length() - 1


def exhaustive_search(links: Links, start: Square, ends: Iterable[Square], steps: int) -> list[Square] | None:
    """Find a path from the start to one of the ends. None proves that there is none; SearchLimit proves nothing."""
    squares = list(links)
    index = {square: number for number, square in enumerate(squares)}
    joint = len(squares)
    undecided = [sum(1 << index[target] for target in links[square]) for square in squares] + [0]
    for square in (start, *ends):
        undecided[joint] |= 1 << index[square]
        undecided[index[square]] |= 1 << joint
    first = _Choices(undecided, [0] * (joint + 1), list(range(joint + 1)), joint + 1)
    first.take(joint, index[start])

    stack = [(first, list(range(joint + 1)))]
    for _ in range(steps):
        if not stack:
            return None
        choices, affected = stack.pop()
        if not choices.follow_up(affected):
            continue
        if not choices.moves_left:
            loop = [joint, index[start]]
            while len(loop) <= joint:
                loop.append((choices.taken[loop[-1]] ^ 1 << loop[-2]).bit_length() - 1)
            return [squares[number] for number in loop[1:]]
        move = choices.tightest_move()
        without = choices.copy()
        stack += (without, without.drop(*move)), (choices, choices.take(*move))
    raise SearchLimit("the search used up its budget")
