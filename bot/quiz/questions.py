"""Knight-distance questions, and how a day's three are made."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import cached_property
from random import Random

import chess

from bot.position import Diagram, Position
from bot.replies import listed
from engine import STANDARD, Square, distance, distance_map, shortest_route

QUESTIONS_A_DAY = 3
MOST_MOVES = 9
NO_PIECES = ""

Key = tuple[frozenset[Square], str]
_OWN_SET, _ENEMY_SET = "KQRRBPPPPP", "kqqrrbnpp"


@dataclass(frozen=True)
class Question:
    start: Square
    target: Square
    pieces: str  # a FEN's first field; White's pieces are the knight's own
    moves: int

    @property
    def key(self) -> Key:
        """The same for a question and its reverse."""
        return frozenset((self.start, self.target)), self.pieces

    @cached_property
    def position(self) -> Position:
        return position_of(self.pieces, self.start)

    @property
    def route(self) -> list[Square]:
        return shortest_route(self.start, self.target, self.position.board) or []

    @property
    def diagram(self) -> Diagram:
        return Diagram("route", self.position, [self.start], target=self.target)

    @property
    def journey(self) -> str:
        return f"from {STANDARD.name(self.start)} to {STANDARD.name(self.target)}"

    @property
    def setting(self) -> str:
        """The position in words, complete without a board."""
        pieces = self.position.pieces
        names = listed([f"{pieces[square].upper()}{STANDARD.name(square)}" for square in sorted(pieces)])
        if not pieces:
            return "The board is empty."
        if self.pieces.isupper():
            return f"The knight cannot land on its own pieces: {names}."
        return f"The knight cannot land on Black's {names}, or on a square that Black attacks."


def position_of(pieces: str, start: Square) -> Position:
    return Position.among(chess.BaseBoard(pieces), start, safe=True, captures=False) if pieces else Position()


def daily_questions(rng: Random, recent: Container[Key]) -> list[Question]:
    """The answer is drawn first and a position found for it. Among random pairs, 3 would be right 38% of the time."""
    plain, own = rng.randint(2, 5), rng.choice((2, 3, 4, 4, 5, 5, 6, 6))
    enemy = rng.randint(3, MOST_MOVES)
    return [
        _search(lambda: _on_empty_board(rng, plain), recent),
        _search(lambda: _among_own_pieces(rng, own), recent),
        _search(lambda: _among_enemies(rng, enemy), recent),
    ]


def _search(attempt: Callable[[], Question | None], recent: Container[Key]) -> Question:
    """This ends: the scarcest kind, 5 moves on an empty board, has 268 pairs, more than can be recent."""
    while True:
        if (question := attempt()) and question.key not in recent:
            return question


def _on_empty_board(rng: Random, moves: int) -> Question | None:
    start, target = rng.sample(chess.SQUARES, 2)
    return Question(start, target, NO_PIECES, moves) if distance(start, target) == moves else None


def _among_own_pieces(rng: Random, moves: int) -> Question | None:
    """From 4 moves up the pieces force a detour. Random pieces seldom would, so they go on the shortest routes."""
    detour = moves >= 4
    if not (plain := _on_empty_board(rng, moves - 2 * detour)):
        return None
    start, target, pieces = plain.start, plain.target, chess.BaseBoard(None)
    for letter in rng.sample(_OWN_SET, rng.randint(3, 6)):
        route = shortest_route(start, target, position_of(pieces.board_fen(), start).board) or []
        in_the_way = route[1:-1] if detour and len(route) - 1 == plain.moves else chess.SQUARES
        _place(letter, [square for square in in_the_way if square not in (start, target)], pieces, rng)
    question = Question(start, target, pieces.board_fen(), moves)
    return question if len(question.route) - 1 == moves else None


def _among_enemies(rng: Random, moves: int) -> Question | None:
    pieces = enemy_pieces(rng)
    start = rng.choice(safe_squares(pieces))
    targets = [
        target
        for target, found in enumerate(distance_map(start, position_of(pieces, start).board))
        if found == moves and (moves <= 4 or found != distance(start, target))
    ]
    return Question(start, rng.choice(targets), pieces, moves) if targets else None


def enemy_pieces(rng: Random) -> str:
    pieces = chess.BaseBoard(None)
    for letter in dict.fromkeys(rng.sample(_ENEMY_SET, rng.randint(2, 4))):  # no kind twice
        _place(letter, list(chess.SQUARES), pieces, rng)
    return pieces.board_fen()


def safe_squares(enemies: str) -> list[Square]:
    pieces = chess.BaseBoard(enemies)
    return [
        square for square in chess.SQUARES if not pieces.piece_at(square) and not pieces.attackers(chess.BLACK, square)
    ]


def _place(letter: str, squares: list[Square], pieces: chess.BaseBoard, rng: Random) -> None:
    taken = chess.SquareSet(pieces.occupied | (chess.BB_BACKRANKS if letter in "Pp" else 0))
    if free := [square for square in squares if square not in taken]:
        pieces.set_piece_at(rng.choice(free), chess.Piece.from_symbol(letter))
