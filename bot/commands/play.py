"""`!play`: a tour made move by move."""

from dataclasses import replace
from functools import partial

from bot.commands.context import Caller, Services, dead_button, read_ids
from bot.commands.tours import knight_tour
from bot.notation.requests import Request, read_request
from bot.position import Diagram, Position, a_board
from bot.render import with_board
from bot.replies import Button, Reply, UserError, counted, in_rows, suggesting
from bot.store import games
from bot.store.database import Connection
from bot.store.games import Game
from engine import Board, NoTour, SearchLimit, Square, finish_tour

_MAX_SIDE = 10


async def play_command(services: Services, caller: Caller, text: str) -> Reply:
    with suggesting("!play d4 6x6"):
        request = read_request("play", text, _MAX_SIDE)
    board = request.position.board
    may_have_none = min(board.files, board.ranks) < 6 or board.area % 2
    if may_have_none and (refusal := await services.workers.run(partial(_refusal, request))):
        return Reply(refusal)
    async with services.database.transaction() as db:
        game = await games.add(db, caller.user_id, caller.club_id, board, request.start, services.now())
    return _shown(game)


def _refusal(request: Request) -> str | None:
    text, diagram = knight_tour(request)
    return None if diagram else text


def _legal_moves(game: Game) -> list[Square]:
    return sorted(set(game.board.moves(game.path[-1])) - set(game.path), key=game.board.coordinates)


def _shown(game: Game, news: str = "") -> Reply:
    board, path, moves = game.board, game.path, _legal_moves(game)
    progress = f"{board.name(path[-1])}, {len(path)} of {counted(board.area, 'square')}"
    if len(path) == board.area:
        closed = ", and a closed one too" if board.is_jump(path[0], path[-1]) else ""
        text = news or f"Tour complete{closed}! You visited every square of {a_board(board)}."
    else:
        text = f"The knight is on {progress}." if moves else f"Dead end on {progress}. Undo to try another way."
        text = f"{text}\n{news}".rstrip()
    reply = with_board(f"<@{game.user_id}>: {text}", Diagram("tour", Position(board), path))
    if len(path) == board.area:
        return reply
    ids = f"{game.id}:{game.turn}"
    aids = [Button("Undo", f"move:{ids}:undo")] if len(path) > 1 else []
    aids += Button("Hint", f"solver:{ids}:hint"), Button("Finish it", f"solver:{ids}:finish")
    hops = [Button(board.name(square), f"move:{ids}:{square}", primary=True) for square in moves]
    return replace(reply, buttons=[*in_rows(hops), aids])


async def _own_game(db: Connection, services: Services, caller: Caller, game_id: int) -> Game:
    if not (game := await games.get(db, game_id, services.now())):
        raise UserError("That game is over, or was left too long. For a new one, try `!play`.")
    if (game.user_id, game.club_id) != (caller.user_id, caller.club_id):
        raise UserError("That is someone else's game. For your own, try `!play`.")
    return game


async def press_move(services: Services, caller: Caller, arguments: str) -> Reply:
    """A stale press changes nothing and redraws the game as it stands, in case an earlier edit was lost."""
    (game_id, turn), choice = read_ids(arguments, 2)
    async with services.database.transaction() as db:
        game = await _own_game(db, services, caller, game_id)
        if turn == game.turn:
            paths = {str(square): [*game.path, square] for square in _legal_moves(game)} | {"undo": game.path[:-1]}
            if not paths.get(choice):
                raise dead_button()
            game = await games.set_path(db, game, paths[choice], services.now())
        if len(game.path) == game.board.area:
            await games.remove(db, game.id)
    return replace(_shown(game), edits=True)


async def press_solver(services: Services, caller: Caller, arguments: str) -> Reply:
    """Hint, or Finish it. Squares that the solver fills in do not count towards a best."""
    (game_id, turn), wish = read_ids(arguments, 2)
    game = await _own_game(services.database.reader, services, caller, game_id)
    if turn != game.turn:
        return replace(_shown(game), edits=True)
    whole, hint = await services.workers.run(partial(advise, game.path, game.board))
    async with services.database.transaction() as db:
        if (latest := await _own_game(db, services, caller, game_id)) != game:  # the player moved meanwhile
            return replace(_shown(latest), edits=True)
        if wish == "finish" and whole:
            await games.remove(db, game.id)
            news = f"You visited {counted(len(game.path), 'square')}, and I finished the tour."
            return replace(_shown(replace(game, path=whole), news), edits=True)
    return replace(_shown(game, hint), edits=True)


def advise(path: list[Square], board: Board) -> tuple[list[Square] | None, str]:
    """A whole tour that begins with the path, if one was found, and a hint."""
    try:
        whole = finish_tour(path, board)
    except NoTour:
        return None, f"No full tour is possible from here. {_way_back(path, board)}"
    except SearchLimit:
        return None, "Undecided: my search found no way to finish from here, but could not rule one out."
    return whole, f"Hint: {board.name(whole[len(path)])} still leads to a full tour."


def _way_back(path: list[Square], board: Board) -> str:
    """Bisect for the longest beginning that can be finished. The first square alone always can."""
    good, bad, caveat = 1, len(path), ""
    whole = finish_tour(path[:good], board)
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            whole, good = finish_tour(path[:middle], board), middle
        except NoTour:
            bad, caveat = middle, ""
        except SearchLimit:
            bad, caveat = middle, " Fewer may do; I could not decide."
    back = counted(len(path) - good, "move")
    return f"Undo {back}, back to {board.name(path[good - 1])}, then go to {board.name(whole[good])}.{caveat}"
