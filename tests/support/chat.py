"""Using commands as a member would, with no Discord in between."""

from dataclasses import dataclass
from datetime import datetime

from bot.commands.chat import COMMANDS, press
from bot.commands.context import Caller, Services
from bot.replies import Reply, UserError


def instant(text):
    return int(datetime.fromisoformat(text if "+" in text else f"{text}+00:00").timestamp())


@dataclass
class Clock:
    now: float = instant("2027-01-04 12:00")  # a Monday

    def __call__(self):
        return self.now

    def set(self, text):
        self.now = instant(text)


def assert_within_limits(reply):
    """Discord's limits on one message."""
    for fitted in (reply.fitted(), reply.fitted(can_attach=False)):
        assert 0 < len(fitted.markdown) <= 2000
    ids = [button.id for row in reply.buttons for button in row]
    assert len(reply.buttons) <= 5
    assert all(1 <= len(row) <= 5 for row in reply.buttons)
    assert all(len(button_id) <= 100 for button_id in ids)
    assert len(set(ids)) == len(ids)
    if reply.attachment:
        assert len(reply.attachment.data) < 10 << 20
        assert 0 < len(reply.attachment.alt_text) <= 1024


def button_id(reply, label):
    return {button.label: button.id for row in reply.buttons for button in row}[label]


@dataclass
class Member:
    """A mistake comes back as its reply. Any other error fails the test."""

    services: Services
    caller: Caller

    async def say(self, line):
        name, _, text = line.removeprefix("!").partition(" ")
        return await self._run(COMMANDS[name], text)

    async def press(self, reply, label):
        return await self.send_id(button_id(reply, label))

    async def send_id(self, custom_id):
        return await self._run(press, custom_id)

    async def _run(self, command, text):
        try:
            reply = await command(self.services, self.caller, text)
        except UserError as error:
            reply = Reply(str(error), private=True)
        assert_within_limits(reply)
        return reply
