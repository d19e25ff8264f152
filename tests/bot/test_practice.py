import asyncio
from collections import Counter
from math import ceil
from random import Random

import chess
import pytest

from bot.commands.context import Caller
from bot.quiz.questions import Question
from bot.quiz.shapes import pairs_by_shape, practice_question, rule, shape_of
from bot.store import drills
from tests.support.chat import Member
from tests.support.quiz import names, wrong


async def open_question(member):
    services, caller = member.services, member.caller
    return (await drills.current(services.database.reader, caller.user_id, caller.club_id, services.now())).question


def test_a_shape_settles_the_distance_and_its_rule_gives_it():
    assert len(pairs_by_shape()) == 36
    for shape, pairs in pairs_by_shape().items():
        [moves] = {chess.square_knight_distance(*pair) for pair in pairs}
        text = rule(Question(*pairs[0], "", moves))
        assert f"takes {moves}" in text
        if "at least" in text:
            short, long = map(int, shape.split(","))
            assert moves - max(ceil(long / 2), ceil((short + long) / 3)) in (0, 1)


def test_every_shape_can_be_asked_among_pieces_and_the_queen_drill_comes_up():
    rng = Random(2)
    asked = {shape: practice_question(rng, {shape: 10**9}, pieces=True, last_shape=None) for shape in pairs_by_shape()}
    assert all(shape_of(q.start, q.target) == shape and len(q.route) - 1 == q.moves for shape, q in asked.items())
    assert "8/8/8/3q4/8/8/8/8" in [question.pieces for question in asked.values()]


async def test_missed_shapes_come_up_more_often_and_fade_once_learnt(ann):
    hard, chance = {"2,2", "corner", "0,1"}, 3 / 36

    async def share_of_hard(rounds, *, missing):
        shapes = Counter()
        for _ in range(rounds):
            question = await open_question(ann)
            is_hard = shape_of(question.start, question.target) in hard
            shapes[is_hard] += 1
            await ann.say(f"!practice {wrong(question) if is_hard and missing else question.moves}")
        return shapes[True] / rounds

    await ann.say("!practice")
    assert await share_of_hard(200, missing=True) > 2 * chance
    stats = (await ann.say("!stats")).text
    assert all(name in stats for name in ("2 diagonally (0/", "at a corner (0/", "1 straight (0/"))
    await share_of_hard(100, missing=False)
    assert await share_of_hard(400, missing=False) < 1.5 * chance
    assert "no place yet" in (await ann.say("!leaderboard")).text


async def test_route_mode_with_hint_form_and_give_up(ann):
    asked = await ann.say("!practice blindfold route")
    question = await open_question(ann)
    assert not asked.board
    assert "asks for the route" in (await ann.say(f"!practice {question.moves}")).text
    assert names(question.route[1:2]) in (await ann.press(asked, "Hint")).footer
    form = (await ann.press(asked, "Give the route")).form
    told = await ann.send_id(f"{form.id}:{names(question.route)}")
    assert (told.text[:5], told.edits, told.board) == ("Right", True, "")
    assert "The rule: " in (await ann.press(told, "Give up")).text
    assert "Practice: 1 of 2 right" in (await ann.say("!stats")).text


async def test_only_the_players_first_press_counts(ann, bob, clock):
    asked = await ann.say("!practice")
    assert "someone else's" in (await bob.press(asked, "3")).text
    told, doubled = await asyncio.gather(ann.press(asked, "3"), ann.press(asked, "3"))
    assert "is over" in doubled.text
    assert " of 1 right" in (await ann.say("!stats")).text
    clock.now += 8 * 86_400
    assert "is over" in (await ann.press(told, "3")).text


@pytest.mark.parametrize(("public", "expected"), [(False, "**Practice**"), (True, "practice or for the daily quiz?")])
async def test_a_typed_answer_is_never_taken_for_the_daily_quiz(services, public, expected):
    member = Member(services, Caller(11, 1, heard_by_others=public))
    await member.say("!quiz")
    await member.say("!practice")
    assert expected in (await member.say("!answer 4")).text
    assert await services.database.reader.execute_fetchall("SELECT * FROM answers") == []
    assert "uestion 1" in (await member.say("!answer q1 4")).text
