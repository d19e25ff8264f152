"""What has been released must go on working. These expectations may be added to, and never changed."""

import hashlib
import json
from dataclasses import replace

import pytest
from discord import app_commands

import engine
from bot.app import REGISTRY, open_services
from bot.config import Settings
from bot.core.context import Caller
from bot.discord_app.slash import SLASH_COMMANDS
from bot.features.worksheet.sheets import puzzles_of, read_sheet
from tests.support.chat import Member, instant
from tests.support.formats import DATA, load_format

NOW = instant("2027-01-05 13:00")


def test_names():
    assert set(engine.__all__) >= {
        *("MAX_SIDE", "STANDARD", "Board", "Fault", "NoTour", "SearchLimit", "Square", "count_routes", "distance"),
        *("distance_map", "file_name", "finish_tour", "first_fault", "random_walk", "shortest_route", "tour"),
        "warnsdorff_walk",
    }
    assert set(REGISTRY.commands) >= {
        *("knight", "map", "tour", "check", "quiz", "quiz results", "quiz setup", "quiz status", "quiz off", "answer"),
        *("practice", "play", "leaderboard", "stats", "forgetme", "help"),
    }


def test_slash_commands_take_all_that_they_took_and_require_no_more():
    groups = [top.commands if isinstance(top, app_commands.Group) else [top] for top in SLASH_COMMANDS]
    commands = {command.qualified_name: command for group in groups for command in group}
    for name, released in json.loads((DATA / "released-slash-commands.json").read_text()).items():
        options = {option.display_name: option for option in commands[name].parameters}
        assert all(released.get(key, {}).get("required") for key, option in options.items() if option.required)
        for key, was in released.items():
            assert options[key].type.name == was["type"]
            assert {choice.value for choice in options[key].choices} >= set(was.get("choices", ()))
            assert bool(options[key].choices) == ("choices" in was)
            assert {kind.name for kind in options[key].channel_types} >= set(was.get("channels", ()))


@pytest.mark.parametrize(
    ("button_id", "expected"),
    [
        ("picture:knight a1 h8 avoid b3c4", "route.png"),
        ("picture:knight g8 f2 rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b safe", "route.png"),
        ("picture:map c8 vs Qd5bB2", "map.png"),
        ("picture:", "Send it again with `picture`"),
        ("animate:tour d4 random seed 7", "tour.gif"),
        ("quiz:2", "Question 3 of 3"),
        ("post:2", "Question 3 of 3"),
        ("guess:2:3:8", "Right: 8 moves"),
        ("guess:2:1:g5 e6 g7", "first answer stands"),
        ("route:2:3", "guess:2:3"),
        ("diagram:2:1", "route.png"),
        ("verdict:2:1", "1 point**\nIt takes **2 moves"),
        ("verdict:1:2", "Right: 2 points"),
        ("score:1", "🟨🟩⬛ 3/6"),
        ("reveal:1", "Your streak: 2"),
        (f"forget:11:{NOW}", "Your data is deleted"),
        ("drill:2:2", "Right"),
        ("drillroute:2", "drill:2"),
        ("drillhint:2", "Hint: "),
        ("drillskip:2", "The answer"),
        ("drillpicture:2", "route.png"),
        ("move:1:1:22", "on c5, 3 of 25"),
        ("move:1:1:undo", "on a1, 1 of 25"),
        ("solver:1:1:hint", "still leads to a full tour"),
        ("solver:1:1:finish", "I finished the tour"),
    ],
)
async def test_a_posted_button_works_on_a_format_2_database(clock, button_id, expected):
    load_format(2)
    clock.now = NOW
    async with open_services(Settings(), processes=0) as services:
        reply = await Member(replace(services, clock=clock), Caller(11, 1)).send_id(button_id)
    assert expected in (reply.form.id if reply.form else reply.attachment.name if reply.attachment else reply.markdown)


@pytest.mark.parametrize(("words", "digest"), json.loads((DATA / "released-worksheets.json").read_text()).items())
def test_a_printed_seed_makes_the_same_sheet(words, digest):
    puzzles = [(p.kind, p.start, p.goals, p.layout.pieces, p.moves) for p in puzzles_of(read_sheet(words))]
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16] == digest
