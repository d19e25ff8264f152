from bot.app import REGISTRY


async def test_the_list_is_grouped_fits_two_screens_and_leads_to_every_command(ann):
    text = (await ann.say("!help")).text
    assert [line for line in text.splitlines() if "`" not in line] == [
        "**Play**",
        "**Solve**",
        "**Run a club**",
        "**More**",
    ]
    assert len(text) < 1200
    for name in REGISTRY.commands:
        assert f"`!{name.split()[0]}" in text
        assert f"`!{name}" in (await ann.say(f"!help {name.split()[0]}")).text
        assert not (await ann.say(f"!help {name}")).attachment
