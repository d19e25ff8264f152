import pytest

from bot.core.context import Caller
from tests.support.chat import Member
from tests.support.quiz import DAY, todays


async def test_anyone_sees_them_and_only_a_manager_changes_them_for_that_server(admin, ann, services):
    assert "Manage Server" in (await ann.say("!settings level easy")).markdown
    await admin.say("!settings level ramp boards pictures channels <#5> <#6> prefix k? coach <@&7>")
    shown = (await ann.say("!settings")).text
    assert all(part in shown for part in ("ramp", "pictures", "<#5> and <#6>", "`k?`", "<@&7>"))
    assert "Try `k?knight a1 h8`" in (await ann.say("!knight")).markdown
    assert "Try `!knight a1 h8`" in (await Member(services, Caller(11, 2)).say("!knight")).markdown
    await admin.say("!settings channels all coach none")
    assert "Channels: all\nCoaches: managers\n" in (await ann.say("!settings")).markdown


async def test_the_level_applies_from_the_next_quiz_and_in_a_dm_it_is_your_own(ann, services, clock):
    alone = Member(services, Caller(11))
    await alone.say("!quiz")
    await alone.say("!settings level easy")
    assert (await todays(services, 11))[0].level == "normal"
    clock.now += DAY
    assert ["(easy)" in (await member.say("!quiz")).markdown for member in (alone, ann)] == [True, False]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("levle easy", "Did you mean `level`?"),
        ("level brutal", '"brutal"'),
        ("level", "needs a value"),
        ("level easy level hard", "once"),
        ("prefix /", "will not do"),
        ("prefix <@5>", "will not do"),
        ("prefix a b", "will not do"),
        ("prefix ```", "will not do"),
        ("channels general", "each with its #"),
        ("channels all <#5>", "or say `all`"),
        ("coach bob", '"bob"'),
        ("level easy prefix /", "will not do"),
    ],
)
async def test_a_mistake_changes_nothing(admin, words, cause):
    before = await admin.say("!settings")
    assert cause in (await admin.say(f"!settings {words}")).markdown
    assert await admin.say("!settings") == before
