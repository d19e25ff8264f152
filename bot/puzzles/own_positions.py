"""A coach's own positions, in the words of `!knight`, as puzzles for homework or a worksheet."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import chess

from bot.core.preferences import Level
from bot.errors import UserError
from bot.language import _, plural
from bot.notation.games import game_start, games_in, played_out, without_annotations
from bot.notation.requests import Request, read_request
from bot.notation.tasks import Task, make_task
from bot.notation.words import is_number, is_square, normalise, split_words
from bot.puzzles.generator import from_task
from bot.puzzles.knight_play import knight_play
from bot.puzzles.puzzle import Key, Puzzle
from bot.wording import lines, listed

MOST_GAMES = 20
MOST_FOUND = 60

_MAX_SIDE = 12  # so that a question fits a phone
_RANKS = re.compile(r"\S*(?:/\S+){7}.*")  # a FEN
_SQUARE = r"(?:N?[a-l]\d\d?|\W?\d+, ?\d+\W?)"
# "g1 f3", "!knight g1 fork", "from g1"; but not a game's next line, such as "e5 2. Nf3"
_NEW_POSITION = re.compile(
    rf"(?i)\W*(?:knight\b|(?:fen|vs) \S*\d|{_SQUARE}[ -]*(?:{_SQUARE}|to|via|collect|fork|capture)\b)"
    rf"|.*\bfrom {_SQUARE}\b"
)


class OwnSet(NamedTuple):
    """The puzzles that were made of a coach's words."""

    puzzles: list[Puzzle]
    notes: list[str]  # on how they were read
    warnings: list[str]
    is_from_games: bool = False  # they were found in whole games, and not asked for one by one


def own_puzzles(positions: str, level: Level, most: int) -> OwnSet:
    """Make a puzzle of each position, or of the knight play in games that come with no squares."""
    parts = _split_positions(without_annotations(normalise(positions)))
    if not 1 <= len(parts) <= most:
        raise UserError(_("Give 1 to {most} positions, with a semicolon between them.", most=most))
    requests = []
    for number, words in enumerate(parts, start=1):
        with _blaming(number):
            requests.append(read_request("knight", words))
    games = [request.pgn for request in requests if request.pgn]
    if len(requests) == 1 and games and _asks_nothing(requests[0]):
        return _from_games(requests[0], level)

    own = OwnSet([], [], [])
    for number, request in enumerate(requests, start=1):
        shares_the_game = len(games) == 1 and (request.move or request.game) and not (request.fen or request.vs)
        with _blaming(number):
            task = _task(replace(request, pgn=games[0]) if shares_the_game else request)
            own.puzzles.append(from_task(task, level))
        if task.reading and (request.pgn or shares_the_game):
            own.notes.append(_("Position {number}: {reading}", number=number, reading=task.reading))
        if _adds_a_knight(task, is_from_a_game=not request.fen):
            square = task.layout.board.name(task.start)
            own.warnings.append(
                _(
                    "⚠️ Position {number} has no knight on {square}, so I added one. Is that right?",
                    number=number,
                    square=square,
                )
            )
    return own


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        cause = error.cause or _("It has a word that is for another command.")
        raise UserError(_("Position {number}: {cause}", number=number, cause=cause)) from None


def _task(request: Request) -> Task:
    if idle := [word for word in ("endless", "all", "picture", "animate", "flip", "steps") if getattr(request, word)]:
        raise UserError(_("`{word}` does not go with a position of your own.", word=idle[0]))
    if (request.fen or request.pgn) and (request.fork or request.capture):  # one that loses the knight is no lesson
        request = replace(request, safe=True)
    return make_task("knight", request, _MAX_SIDE)


def _adds_a_knight(task: Task, *, is_from_a_game: bool) -> bool:
    """Say whether the start is empty by mistake. A FEN with no knight may well be meant to be given one."""
    if not task.layout.captures:
        return False
    knights = chess.BaseBoard(task.layout.pieces).pieces(chess.KNIGHT, task.layout.side)
    return task.start not in knights and (is_from_a_game or bool(knights))


def _asks_nothing(request: Request) -> bool:
    return replace(request, pgn="", game="", safe=False) == Request()


def _from_games(request: Request, level: Level) -> OwnSet:
    games = games_in(request.pgn, int(request.game) if is_number(request.game) else None)
    puzzles: dict[Key, Puzzle] = {}  # games that open alike would ask the same twice
    notes = []
    if len(games) > MOST_GAMES:
        notes.append(
            plural(
                "I read the first {most_games} of {count} game. Add `game 21` or such for a later one.",
                "I read the first {most_games} of {count} games. Add `game 21` or such for a later one.",
                len(games),
                most_games=MOST_GAMES,
            )
        )
    barren = []
    for number, game in islice(games.items(), MOST_GAMES):
        try:
            found = knight_play(played_out(game), level, safe=request.safe)
        except UserError as error:
            if len(games) == 1:
                raise
            notes.append(_("I left out game {number}: {cause}", number=number, cause=error.cause))
            continue
        if not found:
            barren.append(str(number))
        for puzzle in found:
            puzzles.setdefault(puzzle.key, replace(puzzle, game=number if len(games) > 1 else 0))
    if not puzzles:
        raise UserError(
            lines(_("I found nothing to ask: no knight made a journey of two moves, or a fork."), *notes[:3])
        )
    if barren:
        notes.append(_("These games have nothing to ask: {barren}.", barren=listed(barren, MOST_GAMES)))
    if len(puzzles) > MOST_FOUND:
        notes.append(
            plural(
                "I kept the first {most_found} of the {count} question that I found.",
                "I kept the first {most_found} of the {count} questions that I found.",
                len(puzzles),
                most_found=MOST_FOUND,
            )
        )
    return OwnSet(list(puzzles.values())[:MOST_FOUND], notes, [], is_from_games=True)


def holds_a_game(text: str) -> bool:
    return game_start(text) is not None


def _split_positions(text: str) -> list[str]:
    """Cut the text at each semicolon or line break, except where the position before it goes on."""
    positions: list[str] = []
    for separator, part in re.findall(r"(^|[;\n])([^;\n]*)", text):
        if positions and _goes_on(positions[-1], part):
            positions[-1] += separator + part
        elif split_words(part):
            positions.append(re.sub(r"(?i)^\W*knight\b", "", part))
    return positions


def _goes_on(position: str, part: str) -> bool:
    """Say whether a line holds more of the position before it: its FEN, its game or its options."""
    if game_start(position) is None and game_start(part) is None:
        return not any(map(is_square, split_words(_RANKS.sub(" ", part), pairs=True)))
    if position.rstrip().endswith("."):  # a move's number, which a wrapped game may leave at the end of a line
        return True
    return not _NEW_POSITION.match(part)
