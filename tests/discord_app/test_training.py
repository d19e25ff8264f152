import discord
import pytest

from bot.discord_app.channels import DiscordServer
from bot.errors import UserError


async def test_a_game_is_one_message_that_survives_a_restart(club, new_bot):
    game = await club.say("!play a1")
    await club.member.click(game, label="b3")
    await club.env.restart_bot(new_bot())
    assert (await club.admin.click(club.channel.last_message, label="c5")).ephemeral
    await club.member.click(club.channel.last_message, label="c5")
    assert club.channel.last_message.id == game.id
    assert "on c5, 3 of 64" in club.channel.last_message.content
    for label in ("More", "Finish it"):
        await club.member.click(club.channel.last_message, label=label)
    assert [button.label for button in club.channel.last_message.components[0].children] == ["Again", "Picture"]


async def test_slash_practice_is_private_and_moves_on_in_place(club, new_bot):
    asked = await club.member.slash(club.channel, "practice", mode="pieces")
    assert asked.ephemeral
    await club.env.restart_bot(new_bot())
    for label in ("More", "Picture", "More", "Give up"):
        await club.member.click(asked.response, label=label)
    assert asked.response.attachments
    assert asked.response.content.startswith("**The answer")


@pytest.mark.slow
async def test_a_race_by_slash(club, clock):
    async def after(seconds):
        clock.now += seconds
        await club.env.advance_time(2)
        return club.channel.last_message

    lobby = (await club.member.slash(club.channel, "race", questions=3, level="easy", kind="distance")).response
    await club.admin.click(lobby, label="Join")
    await club.member.click(lobby, label="Start")
    assert (await club.admin.click(await after(3), label="2")).ephemeral
    await club.env.advance_time(5)
    assert len(club.channel.history(viewer=club.admin)) == 1  # the receipt has gone
    await club.admin.slash(club.channel, "race", stop=True)
    podium = await after(1)
    assert podium.id == lobby.id
    assert "Race over" in podium.content
    assert "ada: " in podium.content


async def test_a_duel_by_slash(club):
    assert "challenges" in (await club.member.slash(club.channel, "duel", member=club.admin)).response.content


@pytest.fixture
async def post(club):
    """Homework that one pupil has answered."""
    post = (await club.admin.slash(club.channel, "homework set", positions="a1 b3", due="friday")).response
    await club.member.click((await club.member.click(post, label="Start")).response, label="2")
    return post


async def test_homework_reports_by_slash(club, post):
    report = await club.admin.slash(club.channel, "homework report")
    assert report.ephemeral
    assert "ann: 0/2" in (await club.admin.click(report.response, label="Pupils")).response.content
    assert (
        "Began 1 of 1" in (await club.admin.slash(club.channel, "homework report", pupil=club.member)).response.content
    )


async def test_closing_homework_by_slash_edits_its_post(club, post):
    await club.admin.slash(club.channel, "homework close")
    await club.env.advance_time(3)
    assert "closed" in next(message for message in club.channel.history() if message.id == post.id).content


async def test_an_export_by_slash_is_private(club, post):
    export = await club.admin.slash(club.channel, "export", **{"from": "2027-01-01"})
    assert export.ephemeral
    assert [file.filename for file in export.response.attachments] == ["results.csv"]


async def test_a_worksheet_by_slash(club):
    sheet = await club.member.slash(club.channel, "worksheet", puzzles=1)
    assert [file.filename for file in sheet.response.attachments] == ["worksheet.pdf"]


async def test_where_the_bot_cannot_post_a_race_says_so_at_once(club):
    result = await club.member.slash(club.channel_without("send_messages"), "race")
    assert result.ephemeral
    assert "Send Messages" in result.response.content


async def test_a_thread_that_the_bot_cannot_see_is_explained(club):
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(
        name="class", type=discord.ChannelType.private_thread
    )
    await club.env.settle()
    server = DiscordServer(club.env.bot, None, club.guild.id, here=thread.id)
    thread.guild._remove_thread(thread)
    with pytest.raises(UserError, match=r"Add me to this thread.*reopen it"):
        server.check_can_post(thread.id)


def test_slash_commands_are_hidden_where_they_are_of_no_use(simcord_bot):
    synced = {command.name: command.to_dict(simcord_bot.tree) for command in simcord_bot.tree.get_commands()}
    assert synced["settings"]["default_member_permissions"] == discord.Permissions(manage_guild=True).value
    assert synced["homework"]["default_member_permissions"] is None
    assert synced["duel"]["contexts"] == [0]
    assert synced["duel"]["integration_types"] == [0]


async def test_slash_options_reach_play_the_quiz_and_a_due_date(club):
    game = await club.member.slash(club.channel, "play", start="b2", size="6x6")
    assert "on b2, 1 of 36" in game.response.content
    quiz = await club.member.slash(club.channel, "quiz today", level="easy")
    assert quiz.ephemeral
    assert "(easy)" in quiz.response.content
    await club.say("!homework set 1 easy distance", who=club.admin)
    assert "coaches" in (await club.member.slash(club.channel, "homework due", day="friday")).response.content
    extended = await club.admin.slash(club.channel, "homework due", day="friday", number=1)
    assert "#1 is now due" in extended.response.content
