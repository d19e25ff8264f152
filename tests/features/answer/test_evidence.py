"""A typed answer is spent only on the question that its member means."""

from dataclasses import replace

import pytest

from bot.core.command_help import CommandHelp
from bot.core.context import TERMINAL_USER, Caller
from bot.core.registry import Action, Command, Feature, Registry
from bot.core.replies import Reply
from bot.features.race.runner import RaceRunner
from tests.support.chat import Member
from tests.support.quiz import DAY, count, names, query, todays


async def spent(services):
    """Each answer, as (its feature, the member)."""
    sql = """SELECT CASE WHEN set_id IN (SELECT id FROM quizzes) THEN 'quiz'
                         WHEN set_id IN (SELECT id FROM races) THEN 'race' ELSE 'other' END, user_id FROM answers"""
    return sorted(await query(services, sql))


@pytest.fixture
async def posted(admin, channels, services, clock):
    await admin.say("!quiz setup 9")
    await channels.tick(services)
    clock.now += 60


async def test_during_homework_it_goes_to_the_homework(posted, admin, ann, bob, services):
    await ann.press(await admin.say("!homework set 2 easy distance"), "Start")
    assert "no attempt" in (await ann.but(heard_by_others=True).say("!answer 2")).text
    assert await spent(services) == []
    await ann.say("!answer 2")
    await bob.say("!answer 2")
    assert await spent(services) == [("other", 11), ("quiz", 12)]


async def test_homework_in_one_server_takes_no_answer_from_another(admin, ann, services):
    elsewhere = Member(services, Caller(11, 2))
    await elsewhere.say("!quiz")
    await ann.press(await admin.say("!homework set 2 easy distance"), "Start")
    await elsewhere.say("!answer 2")
    assert await spent(services) == [("quiz", 11)]


async def test_a_newer_post_puts_it_in_doubt_until_a_while_after_the_homework(posted, admin, ann, services, channels):
    asked = await ann.press(await admin.say("!homework set 1 easy distance"), "Start")
    await channels.tick(services, "2027-01-05 09:00")
    assert (await ann.say("!answer 2")).refusal
    await ann.press(asked, "9")
    services.clock.now += 1800
    await ann.say("!answer 2")
    assert await spent(services) == [("other", 11), ("quiz", 11)]


async def test_during_a_race_it_goes_to_the_race_and_a_watcher_is_asked(posted, admin, bob, services, channels, clock):
    host = admin.but(message_id=1)
    lobby = await host.say("!race 3 easy distance")
    assert (await host.say("!answer 2")).refusal
    await host.press(lobby, "Start")
    clock.now += 3
    await channels.tick(services, job=RaceRunner)
    assert (await bob.but(channel_id=1).say("!answer 2")).refusal
    await host.say("!answer 2")
    assert await spent(services) == [("race", 99)]


async def test_a_feature_that_tells_nobody_of_its_question_still_gets_the_answer(posted, ann, services):
    async def ask(ctx, _):
        return Reply("How many?", answer_id="novel")

    async def grade(ctx, text):
        return Reply(f"Graded {text.strip()}")

    novel = Feature(
        [Command(CommandHelp("novel", "A new game", ("novel",)), str, ask)], {"novel": Action(grade, takes=(str,))}
    )
    ann.services = replace(services, registry=Registry(*services.registry.features, novel))
    await ann.say("!novel")
    assert (await ann.say("!answer 2")).text == "Graded 2"
    assert await spent(services) == []


@pytest.mark.parametrize(("user_id", "answers"), [(11, 1), (TERMINAL_USER, 2)])
async def test_an_answer_sent_twice_costs_nothing_on_discord(services, clock, user_id, answers):
    alone = Member(services, Caller(user_id, is_piped=user_id == TERMINAL_USER))
    for line in ("!quiz", "!answer 9", "!answer 9"):
        await alone.say(line)
        clock.now += 2
    assert await count(services, "answers") == answers


async def test_naming_only_the_target_costs_nothing_unless_it_is_one_move_away(admin, ann, services):
    post = await admin.say("!homework set b1 c8; b1 c3")
    await ann.press(post, "Start")
    for text in ("c8", "b1 c8"):
        assert (await ann.send_id(f"hwguess:1:1:{text}")).refusal
    await ann.send_id("hwguess:1:2:c3")
    assert await query(services, "SELECT question, points FROM answers") == [(2, 2)]


async def lesson_step(ann, admin):
    await ann.send_id("learn:4")


async def lesson_over(ann, admin):
    await ann.press(await ann.send_id("learn:5"), "d2", "Next")


async def homework_over(ann, admin):
    await ann.press(await admin.say("!homework set 1 easy distance"), "Start", "9")


async def practice_set_over(ann, admin):
    await ann.press(await ann.say("!practice 1 easy"), "9")


async def climb_over(ann, admin):
    await ann.press(await ann.say("!practice climb"), *["9", "Next question"] * 2, "9")


async def race_stopped(ann, admin):
    await admin.press(await admin.say("!race 3 easy distance"), "Start")
    await admin.say("!race stop")


async def race_in_another_channel(ann, admin):
    host = admin.but(channel_id=5)
    lobby = await host.say("!race 3 easy distance")
    await ann.but(channel_id=5).press(lobby, "Join")
    await host.press(lobby, "Start")


async def duel_watched(ann, admin):
    await ann.but(user_id=12).press(await admin.say("!duel <@12> 3 easy distance"), "Accept")


ENDED = [lesson_over, homework_over, practice_set_over, climb_over, race_stopped, race_in_another_channel, duel_watched]


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("before", [lesson_step, *ENDED])
async def test_after_any_other_question_the_quiz_is_not_spent(posted, admin, ann, services, before, public):
    ann = ann.but(channel_id=1)
    await before(ann, admin)
    await ann.but(heard_by_others=public).say("!answer 2")
    assert await count(services, "quiz_days") == 0


@pytest.mark.parametrize("before", ENDED)
async def test_an_answer_in_doubt_goes_to_the_quiz_in_one_tap_by_its_author_alone(
    posted, admin, ann, bob, services, before
):
    ann = ann.but(channel_id=1)
    await before(ann, admin)
    asked = await ann.say("!answer 7")
    assert (await bob.press(asked, "Use it for quiz question 1")).refusal
    verdict = await ann.press(asked, "Use it for quiz question 1")
    assert verdict.private
    assert await query(services, "SELECT user_id, moves FROM answers JOIN quizzes ON id = set_id") == [(11, 7)]


async def test_a_public_route_that_was_in_doubt_is_scored_and_held_back(posted, admin, ann, services):
    await homework_over(ann, admin)
    [question, *_] = await todays(services)
    asked = await ann.but(heard_by_others=True).say(f"!answer {names(question.route)}")
    assert not (await ann.press(asked, "Use it for quiz question 1")).edits
    assert await query(services, "SELECT points, overheard FROM answers JOIN quizzes ON id = set_id") == [(2, 1)]


async def test_a_typed_answer_is_taken_by_the_lesson(posted, ann):
    await ann.send_id("learn:4")
    assert (await ann.say("!answer seven")).refusal
    assert "Right" in (await ann.say("!answer two")).title


async def test_a_question_left_hours_ago_takes_no_answer_while_a_post_is_up(posted, admin, ann, services, clock):
    await ann.press(await admin.say("!homework set 1 easy distance"), "Start")
    clock.now += 7200
    assert (await ann.say("!answer 2")).refusal
    assert await spent(services) == []


@pytest.mark.parametrize(
    ("line", "taps"),
    [("!practice climb", []), ("!practice 1 easy distance", []), ("!homework set 1 easy distance", ["Start"])],
)
async def test_a_late_answer_to_a_closed_post_is_not_spent_on_an_old_question(posted, admin, clock, line, taps):
    await admin.press(await admin.say(line), *taps)
    clock.now += 2 * DAY
    assert "cost no attempt" in (await admin.say("!answer 2")).text


async def test_in_a_dm_a_question_left_hours_ago_still_takes_its_answer(ann, clock):
    alone = ann.but(server_id=None)
    await alone.say("!practice climb")
    clock.now += 7200
    assert "It takes" in (await alone.say("!answer 9")).text


async def test_opening_the_quiz_after_another_question_is_evidence(posted, admin, ann, services):
    await homework_over(ann, admin)
    await ann.press(await ann.say("!quiz"), "Play")
    await ann.say("!answer 2")
    assert await count(services, "quiz_days") == 1
