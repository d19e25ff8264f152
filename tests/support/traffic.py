"""Commands in about the mix that people send."""

from random import Random

from chess import SQUARE_NAMES


def route_command(rng: Random) -> str:
    start, end, *others = rng.sample(SQUARE_NAMES, 4)
    board = rng.choices(["", f"avoid {others[0]} {others[1]}", f"vs Q{others[0]}", "10x10"], [7, 1, 1, 1])[0]
    return f"!knight {start} {end} {board}"


def mixed_command(rng: Random) -> str:
    square, size = rng.choice(SQUARE_NAMES), f"{rng.randint(8, 14)}x{rng.randint(8, 14)}"
    puzzles = [f"!map {square}", f"!tour {square} {size}", f"!tour {square} random", f"!knight {rng.random()}"]
    others = ["!quiz", "!answer q1 4", "!stats", "!leaderboard", "!practice", "!practice 3", "!play", "!help"]
    return rng.choice([route_command(rng)] * 6 + puzzles + others)
