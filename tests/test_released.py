"""What has been released must go on working. These expectations may be added to, and never changed."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from discord import app_commands

import engine
from bot.app import REGISTRY, open_services
from bot.config import Settings
from bot.core.context import Caller
from bot.discord_app.slash import SLASH_COMMANDS
from bot.features.worksheet.sheets import draft_of, read_sheet
from bot.puzzles import generator
from bot.puzzles.kinds.via import Via
from bot.store.files import prepare
from tests.support.chat import Member, instant
from tests.support.formats import DATA, PATH, load_format
from tests.support.quiz import AnyServer, query

NOW = instant("2027-01-05 13:00")
SLASH = json.loads((DATA / "released-slash-commands.json").read_text())
BUTTONS = json.loads((DATA / "released-buttons.json").read_text())
SHEETS = json.loads((DATA / "released-worksheets.json").read_text())


def test_names():
    assert set(engine.__all__) >= {
        *("MAX_SIDE", "STANDARD", "Board", "Fault", "NoTour", "SearchLimit", "Square", "count_routes", "distance"),
        *("distance_map", "file_name", "finish_tour", "first_fault", "random_walk", "shortest_route", "tour"),
        "warnsdorff_walk",
    }


def test_every_chat_command_is_pinned():
    assert set(REGISTRY.commands) == {
        *("knight", "map", "tour", "check", "quiz", "quiz results", "quiz setup", "quiz status", "quiz off", "answer"),
        *("practice", "play", "leaderboard", "stats", "forgetme", "help", "learn", "race", "duel", "worksheet"),
        *("homework", "homework set", "homework report", "homework list", "homework due", "homework close"),
        *("homework delete", "homework name", "homework reopen", "export", "settings", "remind", "language"),
    }


def slash_commands():
    groups = [top.commands if isinstance(top, app_commands.Group) else [top] for top in SLASH_COMMANDS]
    return {command.qualified_name: command for group in groups for command in group}


def test_every_slash_command_is_pinned():
    assert slash_commands().keys() == SLASH.keys()


@pytest.mark.parametrize(("name", "released"), SLASH.items())
def test_a_slash_command_takes_just_what_is_pinned_and_requires_no_more(name, released):
    options = {option.display_name: option for option in slash_commands()[name].parameters}
    assert options.keys() == released.keys()
    for key, was in released.items():
        option = options[key]
        assert was["required"] or not option.required
        assert option.type.name == was["type"]
        assert {choice.value for choice in option.choices} == set(was.get("choices", ()))
        assert {kind.name for kind in option.channel_types} == set(was.get("channels", ()))
        assert (option.min_value, option.max_value) == (was.get("least"), was.get("most"))


def test_every_button_action_is_pinned():
    assert {*REGISTRY.buttons, "run", "peek", "more"} == BUTTONS.keys()


@pytest.fixture(scope="session")
def played_database(tmp_path_factory):
    """A club that version 1.2 left in the middle of everything, upgraded."""
    path = tmp_path_factory.mktemp("played") / "knightbot.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((DATA / "played-1.2.sql").read_text())
    prepare(path)
    return path


@pytest.mark.parametrize("action", BUTTONS)
async def test_a_button_does_what_it_did_when_it_was_posted(played_database, clock, action):
    pin = BUTTONS[action]
    shutil.copy(played_database, PATH)
    clock.now = NOW + 3
    user_id, channel = pin["user"], pin["channel"]
    caller = Caller(user_id, 1, user_id == 99, server=AnyServer(channel), channel_id=channel, message_id=1)
    async with open_services(Settings(), processes=0) as services:
        reply = await Member(replace(services, clock=clock, rng=Random(1)), caller).send_id(pin["id"])
        assert await query(services, "SELECT sum(points) FROM answers") == [(pin["points"],)]
    traits = ("refusal", "edits", "private", "form", "diagram", "attachment")
    assert [trait for trait in traits if getattr(reply, trait)] == pin["gives"]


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


def digest_of(words):
    puzzles = [
        (p.kind, p.start, p.goals, p.layout.pieces, p.moves, *sorted(p.layout.board.blocked))
        for p in draft_of(read_sheet(words)).finish()
    ]
    return hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16]


@pytest.mark.parametrize("words", SHEETS)
def test_a_printed_seed_or_code_makes_the_same_sheet(words):
    assert digest_of(words) == SHEETS[words]


def test_a_sheet_of_every_kind_and_level_is_pinned():
    pinned = {tuple(words.split()[1:3]) for words in SHEETS if "code" in words}
    assert pinned == set(product(generator.LEVELS, generator.KIND_NAMES))


def test_a_new_kind_changes_no_printed_mixed_sheet(monkeypatch):
    monkeypatch.setattr(generator, "MIXED_KINDS", [*generator.MIXED_KINDS, Via])
    assert digest_of("4 normal mixed code 7") == SHEETS["4 normal mixed code 7"]
