"""A board with what stands on it, and what to draw on top."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import chess

from engine import STANDARD, Board, Square


@dataclass(frozen=True)
class Position:
    board: Board = STANDARD  # blocks every square named below
    pieces: Mapping[Square, str] = field(default_factory=dict)  # FEN letters; the travelling knight is not among them
    attacked: frozenset[Square] = frozenset()
    avoided: frozenset[Square] = frozenset()
    prey: frozenset[Square] = frozenset()  # pieces that the last move may capture
    knight: str = "N"

    @classmethod
    def among(
        cls, pieces: chess.BaseBoard, start: Square, *, safe: bool, captures: bool, side: chess.Color = chess.WHITE
    ) -> "Position":
        """A knight of one side among pieces that stand still. With `safe`, it keeps off attacked squares."""
        pieces = pieces.copy()
        pieces.remove_piece_at(start)  # once the knight leaves, lines open through its square
        enemies = chess.SquareSet(pieces.occupied_co[not side])
        attacked = frozenset(square for enemy in enemies if safe for square in pieces.attacks(enemy)) - {start}
        letters = {square: piece.symbol() for square, piece in pieces.piece_map().items()}
        prey = frozenset(enemies - pieces.kings) - attacked if captures else frozenset()
        board = Board(blocked=attacked.union(letters))
        return cls(board, letters, attacked, prey=prey, knight=chess.Piece(chess.KNIGHT, side).symbol())

    def avoiding(self, squares: frozenset[Square]) -> "Position":
        if not squares:
            return self
        board = replace(self.board, blocked=self.board.blocked | squares)
        return replace(self, board=board, avoided=self.avoided | squares, prey=self.prey - squares)

    def towards(self, end: Square) -> Board:
        """The board to search for a route that ends there, perhaps with a capture."""
        return replace(self.board, blocked=self.board.blocked - {end}) if end in self.prey else self.board

    def piece_name(self, square: Square) -> str:
        piece = chess.Piece.from_symbol(self.pieces[square])
        return f"{chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"


@dataclass(frozen=True)
class Diagram:
    """One board to show, as text or as a picture. The knight stands on the first square of the path."""

    kind: Literal["route", "map", "tour"]
    position: Position
    path: Sequence[Square]
    target: Square | None = None
    distances: Sequence[int | None] = ()

    def numbers(self) -> Iterator[tuple[Square, int]]:
        """A tour counts squares from 1; a route and a map count moves, so the start has no number."""
        if self.kind == "map":
            return ((square, moves) for square, moves in enumerate(self.distances) if moves)
        numbered = enumerate(self.path, start=1 if self.kind == "tour" else 0)
        return ((square, number) for number, square in numbered if number)


def a_board(board: Board) -> str:
    """'an 8x8 board', 'a 5x5 board'."""
    return f"{'an' if board.size.startswith(('8', '11x', '18x')) else 'a'} {board.size} board"


def arrowed(path: Sequence[Square], board: Board = STANDARD) -> str:
    return " → ".join(map(board.name, path))
