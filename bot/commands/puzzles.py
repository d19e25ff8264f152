"""From a request to a finished reply, for the commands that need no stored data. Safe to run in another process."""

from dataclasses import replace
from random import Random

from bot.commands.routes import knight, knight_map
from bot.commands.tours import knight_tour
from bot.notation.requests import Request, read_request
from bot.render import with_board, with_picture
from bot.replies import BUTTON_ID_LIMIT, Button, Reply, UserError, suggesting
from bot.topics import TOPICS

CHAT_MAX_SIDE = 26
_SOLVERS = {"knight": knight, "map": knight_map, "tour": knight_tour}


def read_puzzle(command: str, text: str, max_side: int, rng: Random) -> Request:
    with suggesting(TOPICS[command].examples[0]):
        request = read_request(command, text, max_side)
    if request.method == "random" and request.seed is None:
        return replace(request, seed=rng.randrange(1_000_000))
    return request


def is_slow(request: Request) -> bool:
    """Whether solving may take more than a few milliseconds, on a board of a size that chat allows."""
    board = request.position.board
    searches = request.command == "tour" and not request.method
    return bool(request.show or (searches and (board.blocked or min(board.files, board.ranks) < 6)))


def solve(request: Request) -> Reply:
    board = request.position.board
    if request.show and max(board.files, board.ranks) > CHAT_MAX_SIDE:
        raise UserError(f"Pictures go up to {CHAT_MAX_SIDE}x{CHAT_MAX_SIDE}; leave out `{request.show}` for text.")
    text, diagram = _SOLVERS[request.command](request)
    if diagram is None:
        return Reply(text)
    if request.show:
        return with_picture(text, diagram, animate=request.show == "animate")
    shows = ["picture", "animate"] if len(diagram.path) > 1 else ["picture"]
    words = request.words(gap="")
    return replace(with_board(text, diagram), buttons=[[_show_button(show, words) for show in shows]])


def _show_button(show: str, words: str) -> Button:
    """The id carries the whole request, so the button needs nothing stored and never expires."""
    button_id = f"{show}:{words}"
    return Button(show.capitalize(), button_id if len(button_id) <= BUTTON_ID_LIMIT else f"{show}:")
