"""A board with what stands on it, and what to draw on top."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import chess

from bot.core.wording import listed
from engine import STANDARD, Board, Square


@dataclass(frozen=True)
class NumberedBoard(Board):
    """A board that names its squares as programs do, so that every sentence about it does too."""

    first: int = 0
    paired: bool = True

    def name(self, square: Square) -> str:
        file, rank = self.coordinates(square)
        return f"({file + self.first},{rank + self.first})" if self.paired else str(square + self.first)


@dataclass(frozen=True)
class Position:
    board: Board = STANDARD  # blocks every square named below
    pieces: Mapping[Square, str] = field(default_factory=dict)  # FEN letters; the travelling knight is not among them
    attacked: frozenset[Square] = frozenset()
    avoided: frozenset[Square] = frozenset()
    prey: frozenset[Square] = frozenset()  # pieces that may be captured, if they stand on a goal
    knight: str = "N"
    fled: frozenset[Square] = frozenset()  # the start, if it is attacked: the knight stands there but cannot return

    def towards(self, *goals: Square) -> Board:
        """The board to search for a route to these squares, perhaps with captures."""
        captures = self.prey.intersection(goals)
        return replace(self.board, blocked=self.board.blocked - captures) if captures else self.board

    def roaming(self, goals: Iterable[Square]) -> Board:
        """The same, for a route that might pass its start again."""
        board = self.towards(*goals)
        return replace(board, blocked=board.blocked | self.fled) if self.fled else board

    def is_enemy(self, square: Square) -> bool:
        return self.pieces[square].isupper() != self.knight.isupper()

    @property
    def forkable(self) -> list[Square]:
        """The other side's king, queens and rooks."""
        worth = [square for letter in "kqr" for square, piece in self.pieces.items() if piece.lower() == letter]
        return list(filter(self.is_enemy, worth))

    def piece_name(self, square: Square) -> str:
        piece = chess.Piece.from_symbol(self.pieces[square])
        return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"

    def pieces_on(self, squares: Iterable[Square]) -> str:
        return listed([f"the {self.piece_name(square)} on {self.board.name(square)}" for square in squares])

    def forked_from(self, square: Square) -> list[Square]:
        return [target for target in self.forkable if self.board.is_jump(square, target)]


@dataclass(frozen=True)
class Layout:
    """A position as it is given and stored. What is attacked is worked out once the knight is placed."""

    board: Board = STANDARD  # blocks the squares to avoid
    pieces: str = ""  # a FEN's first field
    safe: bool = True  # the knight keeps off attacked squares
    captures: bool = False
    side: chess.Color = chess.WHITE

    def position(self, start: Square) -> Position:
        avoided = self.board.blocked
        if not self.pieces:
            return Position(self.board, avoided=avoided)
        pieces = chess.BaseBoard(self.pieces)
        pieces.remove_piece_at(start)  # once the knight leaves, lines open through its square
        enemies = chess.SquareSet(pieces.occupied_co[not self.side])
        attacked = frozenset(square for enemy in enemies if self.safe for square in pieces.attacks(enemy))
        letters = {square: piece.symbol() for square, piece in pieces.piece_map().items()}
        prey = frozenset(enemies - pieces.kings) - attacked - avoided if self.captures else frozenset()
        board = replace(self.board, blocked=attacked.union(letters, avoided) - {start})
        knight = chess.Piece(chess.KNIGHT, self.side).symbol()
        return Position(board, letters, attacked - {start}, avoided, prey, knight, attacked & {start})


@dataclass(frozen=True)
class Diagram:
    """One board to show, as text or as a picture. The knight stands on the first square of the path."""

    kind: Literal["route", "map", "tour"]
    position: Position
    path: Sequence[Square]
    stars: Sequence[Square] = ()
    later: Sequence[Square] = ()  # stops that come after the star
    forked: Sequence[Square] = ()
    distances: Sequence[int | None] = ()
    flipped: bool = False  # seen from Black's side

    def numbers(self) -> Iterator[tuple[Square, int]]:
        """A tour counts squares from 1; a route and a map count moves, so the start has no number."""
        if self.kind == "map":
            return ((square, moves) for square, moves in enumerate(self.distances) if moves)
        if self.kind == "tour":
            return ((square, number) for number, square in enumerate(self.path, start=1))
        return ((square, number) for number, square in enumerate(self.path) if square != self.path[0])

    def labels(self) -> dict[Square, str]:
        """For a drawing, which has room for "1,3" on a square that a route lands on twice."""
        visits: dict[Square, list[str]] = {}
        for square, number in self.numbers():
            visits.setdefault(square, []).append(str(number))
        return {
            square: ",".join(numbers) if len(",".join(numbers)) <= 3 else numbers[-1]
            for square, numbers in visits.items()
        }


def a_board(board: Board) -> str:
    """'an 8x8 board', 'a 5x5 board'."""
    return f"{'an' if board.size.startswith(('8', '11x', '18x')) else 'a'} {board.size} board"


def arrowed(path: Sequence[Square], board: Board = STANDARD) -> str:
    return " → ".join(map(board.name, path))


def attackers_of(square: Square, position: Position) -> list[Square]:
    """Find the other side's pieces that could take a knight on that square."""
    pieces = chess.BaseBoard(None)
    pieces.set_piece_map({at: chess.Piece.from_symbol(letter) for at, letter in position.pieces.items()})
    return list(pieces.attackers(position.knight.islower(), square))
