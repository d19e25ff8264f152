async def test_a_game_is_one_message_that_survives_a_restart(club, new_bot):
    game = await club.say("!play a1")
    await club.member.click(game, label="b3")
    await club.env.restart_bot(new_bot())
    assert (await club.admin.click(club.channel.last_message, label="c5")).ephemeral
    await club.member.click(club.channel.last_message, label="c5")
    assert club.channel.last_message.id == game.id
    assert "on c5, 3 of 64" in club.channel.last_message.content
    await club.member.click(club.channel.last_message, label="Finish it")
    assert [button.label for button in club.channel.last_message.components[0].children] == ["Picture", "Again"]


async def test_slash_practice_is_private_and_moves_on_in_place(club, new_bot):
    asked = await club.member.slash(club.channel, "practice", mode="pieces")
    assert asked.ephemeral
    await club.env.restart_bot(new_bot())
    assert (await club.member.click(asked.response, label="Picture")).response.attachments
    await club.member.click(asked.response, label="Give up")
    assert asked.response.content.startswith("The answer: ")
