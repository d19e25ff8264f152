"""The one help text, behind `!help`, the slash descriptions and `knightbot --help`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    summary: str
    examples: tuple[str, ...]
    options: tuple[str, ...] = ()
    note: str = ""


OPTIONS = {
    "start": "The knight's square, such as a1",
    "end": "The square to end on, such as h8 (typed: to h8)",
    "size": "Files by ranks, such as 10x10",
    "avoid": "Squares the knight may not land on, such as b3 c2",
    "vs": "Enemy pieces, such as Qd5 Rb2. Their squares and those they attack are off limits",
    "fen": "A real position. Pieces stand still; the last move may capture. Pins and checks are ignored",
    "safe": "With a FEN, also keep off squares that the other side attacks",
    "closed": "End one move away from the start",
    "method": "warnsdorff (fewest onward moves) or random: the classic methods, which can get stuck",
    "seed": "Repeats a random walk, such as 7",
    "picture": "Attach a picture",
    "animate": "Attach an animation",
    "route": "Squares such as a1 b3 c5, or a grid of visit numbers",
    "answer": "A number of moves, or a route such as b3 c5 d7",
    "question": "Which question, 1 to 3 (typed: q2); your next one if left out",
    "channel": "Where to post",
    "time": "When to post, such as 09:00 or 9pm",
    "zone": "A city or an offset, such as Berlin or UTC+2",
    "weekdays": "Post from Monday to Friday only",
    "role": "A role to ping with each quiz",
    "period": "week, month or all",
    "mode": "distance (the number), route (a shortest route) or pieces (enemies on the board)",
    "blindfold": "Words only, with no board",
    "command": "The command to explain",
}
_BOARD = ("size", "avoid", "vs", "fen", "safe")

TOPICS = {
    "knight": Topic(
        "The fewest knight moves between two squares",
        ("!knight a1 h8", "!knight a1 j10 10x10 avoid b3", "!knight c8 b8 vs Qd5", "!knight g1 f7 fen start animate"),
        (*_BOARD, "picture", "animate"),
        "Boards go up to 26x26 in chat.",
    ),
    "map": Topic(
        "Every square's distance from one square", ("!map d4", "!map a1 vs Qd5 picture"), (*_BOARD, "picture")
    ),
    "tour": Topic(
        "A knight's tour, or the reason there is none",
        ("!tour d4", "!tour a1 6x6 closed", "!tour d4 to e6", "!tour e3 warnsdorff", "!tour d4 random seed 7"),
        ("size", "end", "closed", "avoid", "method", "seed", "picture", "animate"),
    ),
    "check": Topic(
        "Find the first fault in your route or tour",
        ("!check a1 b3 c5", "!check a1 c2 a3 5x5"),
        ("route", "size", "avoid"),
        "Paste a grid as your program prints it, numbered from 0 or from 1.",
    ),
    "quiz": Topic(
        "Today's three knight-distance questions",
        ("!quiz",),
        note="The right number scores 1 and a shortest route 2. Admins: see `!help quiz setup`.",
    ),
    "answer": Topic(
        "Answer a question of today's quiz",
        ("!answer 4", "!answer q2 ||b3 c5 d7||"),
        ("answer", "question"),
        "One attempt a question. In a server, the Play button and `/answer` keep it private.",
    ),
    "quiz results": Topic("The answers to the last quiz that closed", ("!quiz results",)),
    "quiz setup": Topic(
        "Post the quiz daily (needs Manage Server)",
        ("!quiz setup #channel 09:00 Europe/Berlin", "!quiz setup 9pm new york weekdays @role"),
        ("channel", "time", "zone", "weekdays", "role"),
    ),
    "quiz status": Topic("The next post, the last post and the last error (needs Manage Server)", ("!quiz status",)),
    "quiz off": Topic("Stop the daily post (needs Manage Server)", ("!quiz off",)),
    "practice": Topic(
        "Untimed questions that return to the jumps you miss",
        ("!practice", "!practice pieces", "!practice route blindfold", "!practice stop"),
        ("mode", "blindfold"),
        "Answer with the buttons, or type `!practice 4`. Practice never counts on the leaderboard.",
    ),
    "play": Topic("Try a tour yourself, move by move", ("!play d4", "!play a1 6x6"), note="Boards go up to 10x10."),
    "leaderboard": Topic("The top ten, and your own place", ("!leaderboard week",), ("period",)),
    "stats": Topic("Your points, accuracy and streak", ("!stats",)),
    "forgetme": Topic("Delete your data everywhere", ("!forgetme",)),
    "help": Topic("The commands, with examples", ("!help tour",)),
}
