"""Reading an answer, grading it, explaining the verdict, and counting streaks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.notation.requests import read_squares
from bot.notation.words import is_number, split_words
from bot.position import Diagram, arrowed
from bot.quiz.questions import MOST_MOVES, Question
from bot.replies import UserError, counted
from engine import Square, distance_map, first_fault

_LONGEST_ROUTE = 64
MOST_POINTS = 2


@dataclass(frozen=True)
class Answer:
    moves: int | None  # the number given, or the length of the route; None for a route that breaks the rules
    route: Sequence[Square] = ()

    def points(self, question: Question) -> int:
        """The `scored_answers` view counts the same way."""
        return 0 if self.moves != question.moves else MOST_POINTS if self.route else 1


def read_answer(text: str, question: Question) -> Answer:
    """Malformed text raises UserError, whose message gives nothing away."""
    words = [word for word in split_words(text) if word.lower() not in ("move", "moves")]
    if len(words) == 1 and is_number(words[0]) and 1 <= int(words[0]) <= MOST_MOVES:
        return Answer(int(words[0]))
    if all(word.lstrip("-").isdigit() for word in words):
        raise UserError(f"Give one number from 1 to {MOST_MOVES}, or a route.")
    route = read_squares(text)
    if route[:1] != [question.start]:
        route.insert(0, question.start)
    if route[-1] != question.target:
        raise UserError(f"A route for this question runs {question.journey}.")
    if len(route) > _LONGEST_ROUTE:
        raise UserError(f"A route has at most {_LONGEST_ROUTE} squares.")
    return Answer(None if first_fault(route, question.position.board, repeats=True) else len(route) - 1, route)


def verdict(question: Question, answer: Answer) -> tuple[str, Diagram]:
    """Right or wrong and why, with a shortest route: the player's own, if it is one."""
    right = answer.points(question) > 0
    route = answer.route if right and answer.route else question.route
    lines = [f"{'Right' if right else 'Wrong'}: {solution(question, route)}"]
    if not right:
        lines.append(_route_lesson(question, answer.route) if answer.route else _number_lesson(question, answer))
    return "\n".join(lines), Diagram("route", question.position, route)


def solution(question: Question, route: Sequence[Square]) -> str:
    return f"{question.journey} takes {counted(question.moves, 'move')}.\n{arrowed(route)}"


def _number_lesson(question: Question, answer: Answer) -> str:
    said = f"You said {answer.moves}."
    return said if (answer.moves or 0) % 2 == question.moves % 2 else f"{said} {colour_rule(question)}"


def colour_rule(question: Question) -> str:
    colours, parity = ("different colours", "odd") if question.moves % 2 else ("the same colour", "even")
    return f"A knight changes colour at each move, and these two squares are {colours}, so the answer is {parity}."


def _route_lesson(question: Question, route: Sequence[Square]) -> str:
    """The first illegal hop, or else the first that gets no nearer."""
    position = question.position
    if fault := first_fault(route, position.board, repeats=True):
        square, hop = route[fault.index], arrowed(route[fault.index - 1 : fault.index + 1])
        if fault.kind == "not a move":
            return f"Your hop {hop} is not a knight's move."
        there = f"the {position.piece_name(square)}" if square in position.pieces else "an attacked square"
        return f"Your hop {hop} lands on {there}."
    to_target = distance_map(question.target, position.board)
    index = next(index for index, square in enumerate(route) if to_target[square] != question.moves - index)
    return f"Your route takes {len(route) - 1}. The first wasted hop is {arrowed(route[index - 1 : index + 1])}."


def streaks(solved: Iterable[bool]) -> tuple[int, int]:
    """The current and the best run, given whether each quiz that counts was solved, oldest first."""
    current = best = 0
    for success in solved:
        current = current + 1 if success else 0
        best = max(best, current)
    return current, best
