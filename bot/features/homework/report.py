"""What a coach sees of a class's homework."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.puzzles.attempts import MOST_POINTS, Attempt, shape_tested
from bot.puzzles.puzzle import Puzzle
from bot.puzzles.shapes import shape_name
from bot.wording import counted, lines

_WORST_SHOWN = 3


def report(
    heading: str, puzzles: Sequence[Puzzle], by_pupil: Mapping[int, Mapping[int, Attempt]], names: Mapping[int, str]
) -> str:
    """Write the report on a set. The pupils come last, as a long list of them goes into a file."""
    by_pupil = {user_id: by_pupil[user_id] for user_id in names}
    if not by_pupil:
        return lines(heading, "Nobody has answered yet.")
    questions = defaultdict(list)
    kinds = defaultdict(list)
    shapes = defaultdict(list)
    for number, attempt in (item for attempts in by_pupil.values() for item in attempts.items()):
        puzzle = puzzles[number - 1]
        missed = not attempt.points
        questions[f"question {number}, {puzzle.journey}"].append(missed)
        kinds[puzzle.kind].append(missed)
        if shape := shape_tested(puzzle, attempt):
            shapes[shape_name(shape)].append(missed)

    def points(user_id: int) -> int:
        return sum(attempt.points for attempt in by_pupil[user_id].values())

    def pupil(user_id: int) -> str:
        answered = len(by_pupil[user_id])
        state = "finished" if answered == len(puzzles) else f"{answered} of {len(puzzles)} answered"
        return f"- {names[user_id]}: {points(user_id)}/{MOST_POINTS * len(puzzles)}, {state}"

    finished = sum(len(attempts) == len(puzzles) for attempts in by_pupil.values())
    return lines(
        heading,
        f"{counted(len(by_pupil), 'pupil')} began, and {finished} finished.",
        *_worst("Most missed", questions),
        *_worst("Weak kinds", kinds),
        *_worst("Weak shapes", shapes),
        "**Pupils**",
        *map(pupil, sorted(by_pupil, key=lambda user_id: (-points(user_id), names[user_id].lower()))),
    )


def _worst(title: str, misses: Mapping[str, list[bool]]) -> list[str]:
    worst = sorted(
        (name for name in misses if any(misses[name])), key=lambda name: -sum(misses[name]) / len(misses[name])
    )
    told = [f"- {name}: {sum(misses[name])} of {len(misses[name])} wrong" for name in worst[:_WORST_SHOWN]]
    return [f"**{title}**", *told] if told else []
