"""`!practice` and its buttons."""

from dataclasses import replace

from bot.commands.context import Caller, Services, read_ids
from bot.commands.questions import number_buttons, question_picture, route_button, route_form
from bot.notation.words import read_choices
from bot.quiz.scoring import Answer, colour_rule, read_answer, solution, verdict
from bot.quiz.shapes import practice_question, rule, shape_of, trouble_after
from bot.render import with_board
from bot.replies import Button, Reply, UserError, in_rows, suggesting
from bot.store import drills
from bot.store.database import Connection
from bot.store.drills import Drill, ShapeRecord
from engine import STANDARD


async def practice_command(services: Services, caller: Caller, text: str) -> Reply:
    if any(map(str.isdigit, text)):
        return await answer_command(services, caller, text)
    with suggesting("!practice route blindfold"):
        mode, blindfold = read_choices(text, ("distance", "route", "pieces", "stop"), ("blindfold",))
    async with services.database.transaction() as db:
        if mode == "stop":
            await drills.stop(db, caller.user_id)
            return Reply("Practice is over. `!stats` shows how you are doing.", private=True)
        return _asked(await _next_drill(db, services, caller, mode or "distance", bool(blindfold), None))


async def answer_command(services: Services, caller: Caller, text: str) -> Reply:
    async with services.database.transaction() as db:
        if not (drill := await drills.current(db, caller.user_id, caller.club_id, services.now())):
            raise UserError("You have no practice question open here. Try `!practice`.")
        return await _grade(db, services, caller, drill, _read(text, drill))


def _read(text: str, drill: Drill) -> Answer:
    try:
        answer = read_answer(text, drill.question)
    except UserError as error:
        raise UserError(f"{error} Your practice question is still open.") from None
    if drill.mode == "route" and not answer.route:
        raise UserError(f"This practice question asks for the route {drill.question.journey}, square by square.")
    return answer


async def _grade(db: Connection, services: Services, caller: Caller, drill: Drill, answer: Answer | None) -> Reply:
    """The verdict, then the next question. No answer means that the player gave up."""
    question = drill.question
    right, shape = answer is not None and answer.points(question) > 0, shape_of(question.start, question.target)
    asked, correct, trouble = (await drills.records(db, caller.user_id)).get(shape, ShapeRecord())
    record = ShapeRecord(asked + 1, correct + right, trouble_after(trouble, right=right, hinted=drill.hinted))
    await drills.put_record(db, caller.user_id, shape, record)
    told = verdict(question, answer)[0] if answer else f"The answer: {solution(question, question.route)}"
    lesson = "" if right else f"\nThe rule: {rule(question)}"
    reply = _asked(await _next_drill(db, services, caller, drill.mode, drill.blindfold, shape))
    return replace(reply, text=f"{told}{lesson}\n\n{reply.text}")


async def _next_drill(
    db: Connection, services: Services, caller: Caller, mode: str, blindfold: bool, last_shape: str | None
) -> Drill:
    trouble = {shape: record.trouble for shape, record in (await drills.records(db, caller.user_id)).items()}
    question = practice_question(services.rng, trouble, pieces=mode == "pieces", last_shape=last_shape)
    return await drills.ask(db, caller.user_id, caller.club_id, question, mode, blindfold, services.now())


def _asked(drill: Drill) -> Reply:
    question, wants_route = drill.question, drill.mode == "route"
    ask = f"give a shortest route {question.journey}." if wants_route else f"how many moves {question.journey}?"
    text = f"**Practice**: {ask} {question.setting}\nPress a button, or type your answer after `!practice`."
    buttons = [*([] if wants_route else number_buttons(f"drill:{drill.id}")), route_button(f"drillroute:{drill.id}")]
    aids = [Button("Hint", f"drillhint:{drill.id}"), Button("Give up", f"drillskip:{drill.id}")]
    if drill.blindfold:
        return Reply(text, buttons=[*in_rows(buttons), aids], private=True)
    aids.append(Button("Picture", f"drillpicture:{drill.id}"))
    return replace(with_board(text, question.diagram), buttons=[*in_rows(buttons), aids], private=True)


async def _own_drill(db: Connection, services: Services, caller: Caller, arguments: str) -> tuple[Drill, str]:
    [drill_id], rest = read_ids(arguments, 1)
    drill = await drills.current(db, caller.user_id, caller.club_id, services.now())
    if not drill or drill.id != drill_id:
        raise UserError("That question is over, or it is someone else's. For one of your own, try `!practice`.")
    return drill, rest


async def press_answer(services: Services, caller: Caller, arguments: str) -> Reply:
    """A number button, or the route form coming back."""
    async with services.database.transaction() as db:
        drill, text = await _own_drill(db, services, caller, arguments)
        return replace(await _grade(db, services, caller, drill, _read(text, drill)), edits=True)


async def press_give_up(services: Services, caller: Caller, arguments: str) -> Reply:
    async with services.database.transaction() as db:
        drill, _ = await _own_drill(db, services, caller, arguments)
        return replace(await _grade(db, services, caller, drill, None), edits=True)


async def press_hint(services: Services, caller: Caller, arguments: str) -> Reply:
    async with services.database.transaction() as db:
        drill, _ = await _own_drill(db, services, caller, arguments)
        await drills.note_hint(db, drill.id)
    first_hop = f"A shortest route begins with {STANDARD.name(drill.question.route[1])}."
    hint = colour_rule(drill.question) if drill.mode == "distance" else first_hop
    return replace(_asked(drill), footer=f"Hint: {hint}", edits=True)


async def press_route(services: Services, caller: Caller, arguments: str) -> Reply:
    drill, _ = await _own_drill(services.database.reader, services, caller, arguments)
    return route_form(f"drill:{drill.id}", drill.question)


async def press_picture(services: Services, caller: Caller, arguments: str) -> Reply:
    drill, _ = await _own_drill(services.database.reader, services, caller, arguments)
    return await question_picture(services, drill.question)
