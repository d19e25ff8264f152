import inspect
from pathlib import Path

import pytest

import bot
from bot.app import REGISTRY
from bot.boards.diagram import Diagram
from bot.boards.position import Position
from bot.core.dispatch import context_for, guarded
from bot.core.replies import Reply


@pytest.mark.parametrize("saves", [True, False])
async def test_an_apology_asks_for_another_try_only_if_nothing_was_saved(ann, services, saves):
    async def fail(ctx):
        async with ctx.transaction():
            assert saves
        raise RuntimeError

    assert ("try again" in (await guarded(await context_for(services, ann.caller), fail)).text) != saves


async def test_a_picture_that_cannot_be_drawn_goes_out_as_text(ann, services, monkeypatch):
    diagram = Diagram("route", Position(), [0])
    monkeypatch.setattr("bot.render.pictures.picture", lambda *_, **__: 1 / 0)

    async def work(ctx):
        return Reply("Right", diagram=diagram, show="picture")

    assert await guarded(await context_for(services, ann.caller), work) == Reply("Right", diagram=diagram)


@pytest.mark.parametrize(("name", "action"), REGISTRY.buttons.items())
def test_an_action_declares_the_arguments_that_its_function_takes(name, action):
    _, *parameters = inspect.signature(action.run).parameters.values()
    positional = [parameter for parameter in parameters if parameter.kind is not parameter.KEYWORD_ONLY]
    assert [parameter.annotation for parameter in positional] == list(action.takes)


def test_a_search_finds_every_action():
    source = "".join(path.read_text() for path in Path(bot.__file__).parent.rglob("*.py"))
    assert [name for name in REGISTRY.buttons if f'"{name}"' not in source] == []
