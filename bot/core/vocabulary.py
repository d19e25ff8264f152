"""The other names and everyday forms that people try, which every command shares."""

from collections.abc import Collection


def _by_form(forms: dict[str, str]) -> dict[str, str]:
    return {form: ours for ours, others in forms.items() for form in others.split(", ")}


# What a line may begin with, in place of the command that it means. The rest of the line is kept.
OTHER_NAMES = _by_form(
    {
        "quiz": "daily, dailyquiz, puzzle, puzzles, today, question, questions, start, daily quiz, daily puzzle, "
        "play quiz, start quiz, quiz start, quiz play, quiz daily, quiz me",
        "quiz easy": "easy",
        "quiz hard": "hard",
        "quiz level": "level, levels, level up, difficulty, change level",
        "quiz off": "quiz disable",
        "quiz results": "results, answers, solution, solutions, quiz answers, quiz result, quiz solution",
        "quiz setup": "setup, set up, schedule, quiz set up, quiz schedule, quiz time, quiz channel, setup quiz, "
        "settings schedule",
        "quiz status": "status",
        "quiz tour": "daily tour",
        "quiz yesterday": "yesterday, replay",
        "answer": "guess, ans",
        "answer hint": "hint, quiz hint, practice hint",
        "answer skip": "skip, give up, giveup, quiz skip, practice skip",
        "answer undo": "undo, back, quiz undo, practice undo",
        "leaderboard": "top, top 10, rank, ranks, ranking, rankings, lb, table, standings, scores, scoreboard, "
        "leaderboards, leader board, quiz leaderboard, quiz top, quiz rank, quiz scores",
        "leaderboard streaks": "streaks",
        "stats": "score, points, xp, me, profile, progress, stat, mystats, my stats, my score, my points, my streak, "
        "quiz stats, quiz score, quiz streak",
        "remind": "reminder, reminders, notify, quiz remind",
        "learn": "tutorial, lesson, teach, teach me",
        "practice": "train, training, drill",
        "practice climb": "climb",
        "race": "race start, start race",
        "help race": "join, race join",
        "duel": "challenge",
        "knight": "solve, route, path, distance",
        "homework": "hw, assignment, assignments",
        "homework set": "assign, homework create, homework new, homework add, set homework",
        "homework report": "report, homework results",
        "worksheet": "worksheets, print, pdf",
        "settings": "set, setting, config, options, quiz settings",
        "settings prefix": "prefix",
        "settings level": "settings difficulty",
        "settings season": "reset leaderboard, new season",
        "forgetme": "forget me, delete my data",
        "help": "commands, command, info, about, menu, how, help me, hi, hello, hey, "
        "hallo, hilfe, hola, ayuda, oi, olá, ajuda, 你好, 帮助",
        "help rules": "rules, how to play, howtoplay, instructions, quiz rules",
    }
)

# Words that a command takes for one of its own, if it has that one. A plural needs no entry.
OTHER_WORDS = _by_form(
    {
        "easy": "beginner, beginners, easier, simple, novice",
        "normal": "medium, intermediate, regular",
        "hard": "difficult, expert, advanced, harder",
        "today": "daily, day",
        "week": "weekly",
        "month": "monthly",
        "all": "alltime, overall",
        "mixed": "mix, any",
        "enemies": "enemy",
        "missed": "misses, mistakes",
        "stop": "end, cancel, quit",
        "pictures": "images",
        "points": "score, scores, scoring",
        "level": "difficulty",
        "crown": "winner, winners",
        "setup": "schedule",
        "avoid": "avoiding, without",
        "vs": "versus, against",
        "picture": "image, png",
        "animate": "gif, animated, animation",
        "warnsdorff": "warnsdorf",
        "backtrack": "backtracking",
        "steps": "step",
        "flip": "flipped",
        "via": "through",
        "endless": "infinite",
    }
)

# Words that point to one of ours, but would do too much to be taken for it without asking.
NEAR_MEANINGS = _by_form({"off": "stop, pause, cancel, end", "close": "finish", "season": "reset"})


# Words that add nothing to a command, which are passed over unless it has a use for them.
SMALL_TALK = ("please", "mode", "me", "my", "the", "a", "knight", "knights")


def our_word(word: str, known: Collection[str]) -> str:
    """Give the known word that a word is another form of, or else the word itself."""
    forms = word, OTHER_WORDS.get(word), word.removesuffix("s"), f"{word}s"
    return next((form for form in forms if form and form in known), word)
