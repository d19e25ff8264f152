"""Playing the daily quiz: `!quiz`, `!answer` and their buttons."""

import re
from dataclasses import replace

from bot.commands import scheduling
from bot.commands.context import Caller, Services, dead_button, read_ids
from bot.commands.questions import number_buttons, question_picture, route_button, route_form
from bot.daily import posts, rounds
from bot.notation.requests import Request
from bot.notation.words import normalise, read_choices, split_words
from bot.quiz.questions import QUESTIONS_A_DAY
from bot.quiz.scoring import MOST_POINTS, Answer, read_answer, streaks, verdict
from bot.render import with_board
from bot.replies import Button, Reply, UserError, counted, in_rows, suggesting
from bot.store import quizzes, schedules, scores
from bot.store.database import Connection
from bot.store.quizzes import Quiz

_NUMBERS = range(1, QUESTIONS_A_DAY + 1)
_QUESTION_NUMBER = re.compile(r"(?i)(?<![a-z\d])q(?:uestion)? ?(\d{1,9})(?!\d)[.:)]?")
_SHARE_MARKS = "⬛🟨🟩"  # by points
_DOUBLE_SEND_SECONDS = 2


async def quiz_command(services: Services, caller: Caller, text: str) -> Reply:
    first, *rest = text.split(maxsplit=1) or [""]
    if [word.lower() for word in split_words(first)] == ["setup"]:
        return await scheduling.setup(services, caller, "".join(rest))
    with suggesting("!quiz"):
        [action] = read_choices(text, ("today", "results", "setup", "status", "off"))
    actions = {"results": _results, "status": scheduling.status, "off": scheduling.switch_off}
    return await actions.get(action or "", _today)(services, caller)


async def _today(services: Services, caller: Caller) -> Reply:
    async with services.database.transaction() as db:
        if not (booking := await schedules.get(db, caller.club_id)):
            quiz = await rounds.open_on_demand(db, caller.club_id, services.zone, services.rng, services.now())
        elif not (scheduled := await rounds.open_quiz(db, caller.club_id, services.now())):
            return Reply(f"No quiz is open. The next one opens {posts.moment(booking.next_at)}.")
        else:
            quiz = scheduled
    return posts.announcement(quiz)


async def _results(services: Services, caller: Caller) -> Reply:
    db = services.database.reader
    still_open = await rounds.open_quiz(db, caller.club_id, services.now())
    if not (quiz := await quizzes.latest(db, caller.club_id, skip=bool(still_open))):
        raise UserError("No quiz has closed here yet. Try `!quiz`.")
    return await posts.reveal(db, quiz)


def names_a_question(text: str) -> bool:
    return _QUESTION_NUMBER.search(normalise(text)) is not None


async def answer_command(services: Services, caller: Caller, text: str) -> Reply:
    text, number = normalise(text), None
    if match := _QUESTION_NUMBER.search(text):
        text, number = f"{text[: match.start()]} {text[match.end() :]}", int(match[1])
        if number not in _NUMBERS:
            raise UserError(f"The questions are q1 to q{QUESTIONS_A_DAY}. Try `!answer q2 4`.")
    async with services.database.transaction() as db:
        if not (quiz := await rounds.open_quiz(db, caller.club_id, services.now())):
            raise UserError("No quiz is open here. Try `!quiz`.")
        return await _record(db, services.now(), caller, quiz, number, text)


async def _record(db: Connection, now: int, caller: Caller, quiz: Quiz, named: int | None, text: str) -> Reply:
    """The reply is made inside the transaction, so an error always means that nothing was saved."""
    given = await quizzes.answers(db, quiz.id, caller.user_id)
    number = named or _first_unanswered(given)
    if number is None:
        raise UserError("You have answered all of today's questions. Try `!stats`.")
    if number in given:
        news = f"You have already answered question {number}, and your first answer stands."
    else:
        try:
            given[number] = read_answer(text, quiz.questions[number - 1])
        except UserError as error:
            raise UserError(f"{error} That cost no attempt. Try `!answer q{number} 4`.") from None
        if not named and caller.server_id and not given[number].route:
            await _refuse_double_send(db, now, caller, quiz, number, given[number])
        await quizzes.add_answer(
            db, quiz.id, caller.user_id, number, given[number], overheard=caller.heard_by_others, now=now
        )
        news = f"Your answer to question {number} is saved." if caller.heard_by_others else ""
    if caller.heard_by_others:
        buttons = [Button("See my verdict", f"verdict:{quiz.id}:{number}", primary=True), _next_button(quiz)]
        return Reply(f"<@{caller.user_id}> {news}", buttons=[buttons[: 1 if len(given) == QUESTIONS_A_DAY else 2]])
    reply = await _verdict(db, now, caller, quiz, number, given)
    return replace(reply, text=f"{news}\n{reply.text}".lstrip())


async def _refuse_double_send(
    db: Connection, now: int, caller: Caller, quiz: Quiz, number: int, answer: Answer
) -> None:
    """A command sent twice must not spend the attempt at a question that the member has not seen."""
    if await quizzes.guessed_since(db, quiz.id, caller.user_id, answer.moves, now - _DOUBLE_SEND_SECONDS):
        raise UserError(
            f"That came twice, so I counted it once. To give it again for the next question, add `q{number}`."
        )


async def _verdict(
    db: Connection, now: int, caller: Caller, quiz: Quiz, number: int, given: dict[int, Answer]
) -> Reply:
    question, answer = quiz.questions[number - 1], given[number]
    text, diagram = verdict(question, answer)
    reply = with_board(f"Question {number}, {counted(answer.points(question), 'point')}. {text}", diagram)
    if len(given) < QUESTIONS_A_DAY:
        return replace(reply, private=True, buttons=[[_next_button(quiz)]])
    return replace(reply, private=True, footer=await _summary(db, now, caller, quiz, given))


def _next_button(quiz: Quiz) -> Button:
    return Button("Next question", f"quiz:{quiz.id}")


async def _summary(db: Connection, now: int, caller: Caller, quiz: Quiz, given: dict[int, Answer]) -> str:
    points = [given[n].points(question) if n in given else 0 for n, question in enumerate(quiz.questions, start=1)]
    streak, _ = streaks(await scores.solved_history(db, caller.club_id, caller.user_id, now=now, shared_at=None))
    marks = "".join(_SHARE_MARKS[score] for score in points)
    return (
        f"To share: Knightbot #{quiz.number} {marks} {sum(points)}/{MOST_POINTS * len(points)}\nYour streak: {streak}."
    )


async def _own_quiz(db: Connection, caller: Caller, quiz_id: int, number: int = 1) -> Quiz:
    quiz = await quizzes.by_id(db, quiz_id)
    if not quiz or quiz.club_id != caller.club_id or number not in _NUMBERS:
        raise dead_button()
    return quiz


async def _own_open_quiz(db: Connection, now: int, caller: Caller, quiz_id: int, number: int = 1) -> Quiz:
    quiz = await rounds.open_quiz(db, caller.club_id, now)
    if quiz and quiz.id == quiz_id and number in _NUMBERS:
        return quiz
    await _own_quiz(db, caller, quiz_id, number)  # a button that was never theirs is dead, not closed
    raise UserError("Sorry, this quiz is closed. Try `!quiz` for today's.")


def _first_unanswered(given: dict[int, Answer]) -> int | None:
    return next((number for number in _NUMBERS if number not in given), None)


async def press_play(services: Services, caller: Caller, arguments: str) -> Reply:
    [quiz_id], _ = read_ids(arguments, 1)
    db = services.database.reader
    quiz = await _own_open_quiz(db, services.now(), caller, quiz_id)
    given = await quizzes.answers(db, quiz.id, caller.user_id)
    if not (number := _first_unanswered(given)):
        summary = await _summary(db, services.now(), caller, quiz, given)
        return Reply(f"You have answered all of today's questions.\n{summary}", private=True)
    question, ids = quiz.questions[number - 1], f"{quiz.id}:{number}"
    text = (
        f"Question {number} of {QUESTIONS_A_DAY}: how many moves does the knight need {question.journey}?\n"
        f"{question.setting} The number scores 1, and a shortest route scores {MOST_POINTS}."
    )
    buttons = [*number_buttons(f"guess:{ids}"), route_button(f"route:{ids}"), Button("Picture", f"diagram:{ids}")]
    return replace(with_board(text, question.diagram), buttons=in_rows(buttons), private=True)


async def press_guess(services: Services, caller: Caller, arguments: str) -> Reply:
    """A number button, or the route form coming back."""
    (quiz_id, number), text = read_ids(arguments, 2)
    async with services.database.transaction() as db:
        quiz = await _own_open_quiz(db, services.now(), caller, quiz_id, number)
        return await _record(db, services.now(), caller, quiz, number, text)


async def press_route(services: Services, caller: Caller, arguments: str) -> Reply:
    (quiz_id, number), _ = read_ids(arguments, 2)
    quiz = await _own_open_quiz(services.database.reader, services.now(), caller, quiz_id, number)
    return route_form(f"guess:{quiz_id}:{number}", quiz.questions[number - 1])


async def press_diagram(services: Services, caller: Caller, arguments: str) -> Reply:
    (quiz_id, number), _ = read_ids(arguments, 2)
    quiz = await _own_quiz(services.database.reader, caller, quiz_id, number)
    return await question_picture(services, quiz.questions[number - 1])


async def press_verdict(services: Services, caller: Caller, arguments: str) -> Reply:
    """Whoever presses it sees their own verdict, never the verdict of the member who typed the answer."""
    (quiz_id, number), _ = read_ids(arguments, 2)
    db = services.database.reader
    quiz = await _own_quiz(db, caller, quiz_id, number)
    if number not in (given := await quizzes.answers(db, quiz_id, caller.user_id)):
        raise UserError(f"You have not answered question {number}. Try `!quiz`.")
    return await _verdict(db, services.now(), caller, quiz, number, given)


async def press_score(services: Services, caller: Caller, arguments: str) -> Reply:
    [quiz_id], _ = read_ids(arguments, 1)
    db = services.database.reader
    quiz = await _own_quiz(db, caller, quiz_id)
    given = await quizzes.answers(db, quiz_id, caller.user_id)
    return Reply(await _summary(db, services.now(), caller, quiz, given), private=True)


async def refuse_spoilers(services: Services, caller: Caller, request: Request) -> None:
    """Decline to solve a question of the server's open quiz, in either direction."""
    board, ends = request.position.board, {request.start, request.end}
    if not caller.server_id or request.command == "tour" or board.size != "8x8":
        return
    if request.command == "map" and not board.blocked:
        return
    quiz = await services.database.read_memoized(quizzes.latest, caller.server_id)
    for question in quiz.questions if quiz and services.now() < quiz.closes_at else ():
        same_journey = request.command == "map" or ends == {question.start, question.target}
        if same_journey and question.position.board.blocked - ends == board.blocked:
            raise UserError("That one is in today's quiz, so I will keep it to myself until the quiz closes.")
