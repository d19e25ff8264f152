"""Tours being played, and each player's best."""

from dataclasses import dataclass, replace

from bot.store.database import Connection, rows, squares_to_text, text_to_squares
from bot.store.retention import ABANDONED_AFTER
from engine import Board, Square


@dataclass(frozen=True)
class Game:
    id: int
    user_id: int
    club_id: int
    board: Board
    path: list[Square]
    turn: int = 0


async def add(db: Connection, user_id: int, club_id: int, board: Board, start: Square, now: int) -> Game:
    sql = "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, 0, ?) RETURNING id"
    [(game_id,)] = await rows(db, sql, user_id, club_id, board.files, board.ranks, squares_to_text([start]), now)
    return Game(game_id, user_id, club_id, board, [start])


async def get(db: Connection, game_id: int, now: int) -> Game | None:
    sql = "SELECT user_id, club_id, files, ranks, path, turn FROM games WHERE id = ? AND touched_at > ?"
    for user_id, club_id, files, ranks, path, turn in await rows(db, sql, game_id, now - ABANDONED_AFTER):
        return Game(game_id, user_id, club_id, Board(files, ranks), text_to_squares(path), turn)
    return None


async def set_path(db: Connection, game: Game, path: list[Square], now: int) -> Game:
    sql = "UPDATE games SET path = ?, turn = turn + 1, touched_at = ? WHERE id = ?"
    await db.execute(sql, (squares_to_text(path), now, game.id))
    sql = """INSERT INTO best_tours VALUES (?, ?, ?, ?)
             ON CONFLICT (user_id, files, ranks) DO UPDATE SET squares = max(squares, excluded.squares)"""
    await db.execute(sql, (game.user_id, game.board.files, game.board.ranks, len(path)))
    return replace(game, path=path, turn=game.turn + 1)


async def remove(db: Connection, game_id: int) -> None:
    await db.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def bests(db: Connection, user_id: int) -> dict[Board, int]:
    sql = "SELECT files, ranks, squares FROM best_tours WHERE user_id = ? ORDER BY files * ranks, files"
    return {Board(files, ranks): squares for files, ranks, squares in await rows(db, sql, user_id)}
