"""What people type before they have read anything."""

import pytest


@pytest.fixture
def dm(club):
    user = club.env.create_user("dan")

    async def say(line):
        await user.send_dm(line)
        reply = user.dm_channel.last_message
        assert reply.author.id == club.env.bot.user.id
        return reply

    return say


@pytest.mark.parametrize(
    "line", ["hi", "help", "quiz", "!wibble", "what is this?", "👋", "3", "/quiz", "<@5> hello", "a1 h8"]
)
async def test_in_a_dm_everything_gets_a_reply_that_leads_somewhere(dm, line):
    reply = await dm(line)
    assert reply.components or "`!quiz`" in reply.content


@pytest.mark.parametrize("line", ["Hallo!", "olá", "你好！", "ayuda"])
async def test_a_greeting_in_another_language_gets_the_help(dm, line):
    assert (await dm(line)).content == (await dm("help")).content


async def test_in_a_dm_a_bare_number_answers_the_question_on_show(dm):
    await dm("quiz")
    assert "Wrong: you said 9" in (await dm("9")).content


@pytest.mark.parametrize("line", ["!rank", "!top", "!level", "!daily", "!hint", "!leaderbord"])
async def test_other_names_are_answered_only_where_no_other_bot_can_be_meant(club, line):
    quiz_channel, chosen = (club.guild.create_text_channel(name) for name in ("quiz", "bots"))
    await club.say("!quiz setup 23:00", club.admin, quiz_channel)
    assert await club.say(line) is None
    assert await club.say(f"{club.env.bot.user.mention} {line}")
    assert await club.say(line, channel=quiz_channel)
    await club.say(f"!settings channels <#{chosen.id}>", club.admin)
    assert await club.say(line, channel=chosen)


async def test_another_bots_command_gets_silence_even_in_the_quizs_channel(club):
    await club.say("!quiz setup 23:00", club.admin)
    assert await club.say("!ban someone") is None
    assert await club.say("3") is None


async def test_slash_setup_defaults_to_this_channel(club):
    reply = await club.admin.slash(club.channel, "quiz setup", time="23:00")
    assert f"<#{club.channel.id}>" in reply.response.content


async def test_a_slip_in_a_commands_name_is_mended_in_one_tap(club):
    reply = await club.say(f"{club.env.bot.user.mention} knigt a1 h8")
    assert "takes 6" in (await club.member.click(reply, label="knight a1 h8")).response.content
