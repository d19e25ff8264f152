"""A server with a schedule, and channels that remember what the scheduler sends."""

from dataclasses import dataclass, field

from bot.commands.context import Caller
from bot.daily.scheduler import Refused, Scheduler
from bot.store import quizzes
from engine import STANDARD
from tests.support.chat import Member


class AnyServer:
    def __init__(self, channel_id):
        self._channel_id = channel_id

    def channel_id(self, name):
        return int(name.strip("<#>") or self._channel_id)

    def check_can_post(self, channel_id, role_id):
        pass


def admin_of(services, server_id):
    """The server's channel has the same id as the server."""
    return Member(services, Caller(99, server_id, manages_server=True, server=AnyServer(server_id)))


class Killed(BaseException):
    """Stops a send as a SIGKILL would: no handler of the bot's catches it."""


@dataclass
class Channels:
    """It has no nonces, so only the database and the history can prevent a double."""

    clock: object
    sent: list = field(default_factory=list)
    refusing: set = field(default_factory=set)
    requests: int = 0
    kill_after_send: bool = False

    async def send(self, channel_id, reply, *, nonce, role_id):
        self.requests += 1
        if channel_id in self.refusing:
            raise Refused("I need the Send Messages permission.")
        self.sent.append((channel_id, self.clock(), reply))
        if self.kill_after_send:
            raise Killed
        return len(self.sent)

    async def find(self, channel_id, button_id, *, sent_at):
        ids = [(channel, reply.buttons[0][0].id) for channel, _, reply in self.sent]
        return ids.index((channel_id, button_id)) + 1 if (channel_id, button_id) in ids else None

    def of_kind(self, kind, channel_id):
        return [(at, r) for c, at, r in self.sent if c == channel_id and r.buttons[0][0].id.startswith(kind)]

    def quiz_times(self, channel_id=1):
        return [at for at, _ in self.of_kind("post", channel_id)]

    async def tick(self, services, at=None):
        """Each tick is by a new scheduler, as after a restart."""
        if at:
            self.clock.set(at)
        scheduler = Scheduler(services.database, self, services.now, services.rng)
        await scheduler.tick()
        await scheduler.finish()


async def todays(services, club_id=1):
    return (await quizzes.latest(services.database.reader, club_id)).questions


def wrong(question):
    return question.moves % 9 + 1


def names(squares):
    return " ".join(map(STANDARD.name, squares))
