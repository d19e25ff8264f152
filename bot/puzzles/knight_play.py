"""Finding the knight play in a real game: each journey that a knight made, and each fork, as a puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import chess

from bot.boards.position import Layout
from bot.boards.safety import attacked_on
from bot.core.preferences import Level
from bot.errors import UserError
from bot.notation.games import numbered_move
from bot.notation.tasks import Task
from bot.puzzles.generator import from_task
from bot.puzzles.puzzle import Puzzle
from engine import Square

_LONGEST_REST = 3  # moves of its own side that a knight may wait out in the middle of a journey


class _Hop(NamedTuple):
    before: chess.Board
    move: chess.Move

    @property
    def written(self) -> str:
        return numbered_move(self.before, self.before.san(self.move))

    @property
    def layout(self) -> Layout:
        return Layout(pieces=self.before.board_fen(), safe=False, captures=True, side=self.before.turn)


def knight_play(game: chess.Board, level: Level, *, safe: bool = False) -> list[Puzzle]:
    """Make a puzzle of each journey and each fork in a game, in the order in which they began."""
    hops = list(_knight_moves(game))
    found = [(hop, _fork_puzzle(hop, level)) for hop in hops]
    for journey in _journeys(hops):
        parts = ((part[0], _journey_puzzle(part, level, safe=safe)) for part in _longest_parts_first(journey))
        found += islice((part for part in parts if part[1]), 1)
    found.sort(key=lambda entry: entry[0].before.ply())
    return [puzzle for _hop, puzzle in found if puzzle]


def _knight_moves(game: chess.Board) -> Iterator[_Hop]:
    board = game.root()
    for move in game.move_stack:
        if move and not move.drop and board.piece_type_at(move.from_square) == chess.KNIGHT:
            yield _Hop(board.copy(stack=False), move)
        board.push(move)


def _journeys(hops: Sequence[_Hop]) -> list[list[_Hop]]:
    """Group the moves by knight. A journey ends at a capture or a long rest, and before it turns back."""
    journeys: list[list[_Hop]] = []
    under_way: dict[tuple[chess.Color, Square], list[_Hop]] = {}
    for hop in hops:
        side = hop.before.turn
        journey = under_way.pop((side, hop.move.from_square), [])
        if not journey or not _goes_on(journey, hop):
            journey = []
            journeys.append(journey)
        journey.append(hop)
        under_way[side, hop.move.to_square] = journey
    return journeys


def _goes_on(journey: Sequence[_Hop], hop: _Hop) -> bool:
    last = journey[-1]
    rest = hop.before.fullmove_number - last.before.fullmove_number - 1
    turns_back = any(earlier.move.from_square == hop.move.to_square for earlier in journey)
    return rest <= _LONGEST_REST and not turns_back and not last.before.is_capture(last.move)


def _longest_parts_first(journey: Sequence[_Hop]) -> Iterator[Sequence[_Hop]]:
    for length in range(len(journey), 1, -1):
        for first in reversed(range(len(journey) - length + 1)):
            yield journey[first : first + length]


def _journey_puzzle(hops: Sequence[_Hop], level: Level, *, safe: bool) -> Puzzle | None:
    """Ask for a journey, if it could have been made on the board as it stood at its first move."""
    board = hops[0].before
    if any(board.piece_at(hop.move.to_square) != hop.before.piece_at(hop.move.to_square) for hop in hops):
        return None
    task = Task("knight", hops[0].layout, hops[0].move.from_square, hops[-1].move.to_square)
    plain = None if safe else _puzzle(task, level, hops)
    if plain and not set(attacked_on(plain.route, plain.layout)) - {task.end}:
        return plain if plain.moves > 1 else None
    # The quickest way may lose the knight. It stands only if the game took it, and no safe way is as quick.
    careful = _puzzle(replace(task, layout=replace(task.layout, safe=True)), level, hops)
    was_played = plain is not None and plain.route[1:] == [hop.move.to_square for hop in hops]
    puzzle = plain if was_played else careful
    return puzzle if puzzle and puzzle.moves > 1 else None


def _fork_puzzle(hop: _Hop, level: Level) -> Puzzle | None:
    """Ask for a fork, unless it could be met by taking the knight."""
    after = hop.before.copy()
    after.push(hop.move)
    square = hop.move.to_square
    worth_taking = after.kings | after.queens | after.rooks
    for bishop in after.pieces(chess.BISHOP, after.turn):
        if not after.is_attacked_by(after.turn, bishop):
            worth_taking |= chess.BB_SQUARES[bishop]
    prey = list(after.attacks(square) & worth_taking & after.occupied_co[after.turn])
    prey.sort(key=lambda target: after.piece_type_at(target) or 0, reverse=True)
    if len(prey) < 2 or any(reply.to_square == square for reply in after.legal_moves):
        return None
    # A pinned piece, or a king that faces a guard, attacks the square but cannot take on it.
    layout = replace(hop.layout, safe=not after.is_attacked_by(after.turn, square), targets=tuple(prey[:2]))
    return _puzzle(Task("knight", layout, hop.move.from_square, fork=True), level, [hop])


def _puzzle(task: Task, level: Level, hops: Sequence[_Hop]) -> Puzzle | None:
    try:
        puzzle = from_task(task, level)
    except UserError:
        return None
    return replace(puzzle, played=", ".join(hop.written for hop in hops))
