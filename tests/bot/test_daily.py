import asyncio
from dataclasses import replace

import pytest

from bot.commands.context import Caller
from bot.store import retention
from engine import STANDARD
from tests.support.chat import Member, button_id, instant
from tests.support.quiz import names, todays, wrong

DAY = 86_400


def typing_in_public(member):
    return Member(member.services, replace(member.caller, heard_by_others=True))


async def count(services, table):
    return (await services.database.reader.execute_fetchall(f"SELECT count(*) FROM {table}"))[0][0]


async def test_a_whole_quiz_by_buttons_and_the_form(ann, services):
    post = await ann.say("!quiz")
    first, second, third = await todays(services)
    assert f"<t:{instant('2027-01-05 00:00')}:f>" in post.text
    asked = await ann.press(post, "Play")
    assert asked.private
    assert [button.label for row in asked.buttons for button in row] == [*"123456789", "Give the route", "Picture"]
    told = await ann.press(asked, str(first.moves))
    assert told.private
    assert told.text.startswith("Question 1, 1 point. Right")
    form = (await ann.press(await ann.press(told, "Next question"), "Give the route")).form
    assert "2 points" in (await ann.send_id(f"{form.id}:{names(second.route)}")).text
    last = await ann.press(await ann.press(post, "Play"), str(wrong(third)))
    assert last.footer == "To share: Knightbot #1 🟨🟩⬛ 3/6\nYour streak: 1."
    assert "3 points, 2 of 3 right. Streak: 1 (best 1)" in (await ann.say("!stats")).text


@pytest.mark.parametrize("text", ["1 2 3 4 5 6", "", "0", "12", "-4", "4.5", "four-ish", "q4 2", "q1 q2 4", "i9"])
async def test_malformed_answers_cost_no_attempt(ann, services, text):
    await ann.say("!quiz")
    assert "Try `!answer" in (await ann.say(f"!answer {text}")).text
    assert await count(services, "answers") == 0


@pytest.mark.parametrize("order", [1, -1])
async def test_one_answer_counts_however_it_is_repeated(ann, services, order):
    asked = await ann.press(await ann.say("!quiz"), "Play")
    await asyncio.gather(*[ann.say("!answer 2"), ann.say("!answer 2"), ann.press(asked, "2")][::order])
    for again in await asyncio.gather(ann.say("!answer q1 5"), ann.press(asked, "3")):
        assert "first answer stands" in again.text
    assert await services.database.reader.execute_fetchall("SELECT question, moves FROM answers") == [(1, 2)]


async def test_the_others_learn_nothing_from_a_typed_answer(ann, bob, services, clock):
    await ann.say("!quiz")
    [question, *_], seen = await todays(services), []
    for member, guess in ((ann, question.moves), (bob, wrong(question))):
        public = typing_in_public(member)
        replies = [
            await public.say(line) for line in (f"!answer ||{guess}||", "!answer q1 9", "!stats", "!leaderboard")
        ]
        seen.append([reply.markdown.replace(f"<@{member.caller.user_id}>", "") for reply in replies])
    assert seen[0] == seen[1]
    assert "Right" in (await ann.press(replies[0], "See my verdict")).text
    assert "Wrong" in (await bob.press(replies[0], "See my verdict")).text
    assert "not answered" in (await Member(services, Caller(13, 1)).press(replies[0], "See my verdict")).text
    clock.now += DAY
    assert "<@11>: 1 point" in (await bob.say("!leaderboard")).text


async def test_public_stats_do_not_show_an_open_questions_distance(ann):
    await ann.say("!quiz")
    await ann.say("!answer 2")
    assert "By distance" in (await ann.say("!stats")).text
    assert "By distance" not in (await typing_in_public(ann).say("!stats")).text


async def test_buttons_work_all_day_and_only_in_their_own_server(ann, services, clock):
    post = await ann.say("!quiz")
    clock.now += 10 * 3600
    asked = await ann.press(post, "Play")
    assert "no longer works" in (await Member(services, Caller(11, 2)).press(asked, "4")).text
    clock.now += DAY
    for reply, label in ((post, "Play"), (asked, "4"), (asked, "Give the route")):
        assert "this quiz is closed" in (await ann.press(reply, label)).text
    assert await count(services, "answers") == 0


async def test_the_solver_declines_the_open_quiz_in_that_server_only(ann, services, clock):
    await ann.say("!knight a1 b3")  # so that "no quiz here" is remembered, and must be forgotten
    await ann.say("!quiz")
    lines = []
    for question in await todays(services):
        board = f"fen {question.pieces} safe" if question.pieces else ""
        lines += [
            f"!knight {names(ends)} {board}"
            for ends in (question.route[:: question.moves], question.route[:: -question.moves])
        ]
        lines += [f"!map {STANDARD.name(question.start)} {board}"] * bool(board)
    enemies = " ".join(f"{letter}{STANDARD.name(square)}" for square, letter in question.position.pieces.items())
    lines.append(f"!knight {names([question.start, question.target])} vs {enemies}")
    for line in lines:
        assert "today's quiz" in (await ann.say(line)).text
        assert (await Member(services, Caller(11, 2)).say(line)).board
    clock.now += DAY
    assert all([(await ann.say(line)).board for line in lines])


async def test_a_question_picture_gives_nothing_away(ann, services):
    reply = await ann.press(await ann.say("!quiz"), "Picture")
    assert reply.private
    assert not any(word in reply.attachment.alt_text for word in ("takes", "→", "move"))
    assert not any(cell.isdigit() for row in reply.board.splitlines() for cell in row.split()[1:])


async def test_the_leaderboard_shares_places_and_shows_the_caller(ann, services, clock):
    await ann.say("!quiz")
    first, *_ = await todays(services)
    for user_id in range(20, 32):
        await Member(services, Caller(user_id, 1)).say(f"!answer {names(first.route) if user_id < 22 else first.moves}")
    await ann.say(f"!answer {wrong(first)}")
    lines = (await ann.say("!leaderboard week")).text.splitlines()
    assert [line.split()[0] for line in lines[1:12]] == ["**1.**"] * 2 + ["**3.**"] * 8 + ["**13.**"]
    assert lines[11] == "**13.** <@11>: 0 points"
    for day, periods in (("01-11", {"month", "all"}), ("02-01", {"all"})):
        clock.set(f"2027-{day} 00:00")
        assert {p for p in ("week", "month", "all") if "<@20>" in (await ann.say(f"!leaderboard {p}")).text} == periods


async def test_the_reveal_fits_however_many_played(ann, services, clock):
    await ann.say("!quiz")
    assert "No quiz has closed" in (await ann.say("!quiz results")).text
    questions = await todays(services)
    for index in range(80):
        member = Member(services, Caller(2**62 + index, 1))
        for number, question in enumerate(questions, start=1):
            await member.say(f"!answer q{number} {question.moves if index >= 9 else index + 1}")
    clock.now += DAY
    reveal = await ann.say("!quiz results")
    assert len(reveal.markdown) <= 2000
    assert "80 members played" in reveal.text
    assert f"72 said {questions[0].moves}" in reveal.text
    assert " more." in reveal.text
    assert not any(word in outside for outside in reveal.text.split("||")[::2] for word in ("→", "said"))


async def test_forgetme_deletes_one_member_everywhere_after_confirming(ann, bob, services, clock):
    for member in (ann, bob, Member(services, Caller(11, 2)), Member(services, Caller(11))):
        await member.say("!quiz")
        await member.say("!answer 3")
    stale = await ann.say("!forgetme")
    clock.now += 3600
    asked = await ann.say("!forgetme")
    assert "expired" in (await ann.press(stale, "Delete my data")).text
    assert "someone else's" in (await bob.send_id(button_id(asked, "Delete my data"))).text
    assert await count(services, "answers") == 4
    await ann.press(asked, "Delete my data")
    assert await services.database.reader.execute_fetchall("SELECT user_id FROM answers") == [(12,)]
    assert await count(services, "quizzes") == 2


async def test_a_servers_data_goes_30_days_after_removal_unless_it_comes_back(services, clock, channels):
    for server_id in (1, 2, 3):
        await Member(services, Caller(11, server_id)).say("!quiz")
    for present in ({1, 2, 3}, {1}, {1, 2}):
        async with services.database.transaction() as db:
            await retention.note_membership(db, present, services.now())
    for days, left in ((29, 3), (1, 2)):
        clock.now += days * DAY
        await channels.tick(services)
        assert await count(services, "quizzes") == left == await count(services, "questions") / 3
