"""A server with a schedule, and channels that remember what the scheduler sends."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.core.context import Caller
from bot.core.jobs import Refused
from bot.features.quiz import quizzes
from bot.features.quiz.scheduler import Scheduler
from engine import STANDARD
from tests.support.chat import Member, assert_within_limits

DAY = 86_400
VERDICTS = ("**✅", "**❌")  # how a reply to a first answer begins


class AnyServer:
    def __init__(self, channel_id):
        self._channel_id = channel_id
        self.members = None  # names by id; None if they cannot be fetched

    def channel_id(self, name):
        return int(name.strip("<#>") or self._channel_id)

    def check_can_post(self, channel_id, role_id=None):
        pass

    def check_role(self, role_id):
        pass

    async def names(self, user_ids):
        if self.members is None:
            return dict.fromkeys(user_ids)
        return {user_id: self.members[user_id] for user_id in user_ids if user_id in self.members}


def admin_of(services, server_id):
    """The server's channel has the same id as the server."""
    return Member(
        services, Caller(99, server_id, manages_server=True, server=AnyServer(server_id), channel_id=server_id)
    )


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
    connected: bool = False  # so that a test's jumps in time are not outages, unless it says so
    edits: list = field(default_factory=list)
    server: AnyServer = field(default_factory=lambda: AnyServer(0))

    cut_off: set = field(default_factory=set)  # servers whose gateway is down
    edit_seconds: float = 0

    def is_connected_to(self, server_id):
        return server_id not in self.cut_off

    async def names(self, server_id, user_ids):
        return await self.server.names(user_ids)

    async def edit(self, channel_id, message_id, reply):
        assert_within_limits(reply)
        if channel_id in self.refusing:
            raise Refused("I need the Send Messages permission.")
        self.clock.now += self.edit_seconds
        self.edits.append((message_id, reply))
        if self.kill_after_send:
            raise Killed

    async def send(self, channel_id, reply, *, nonce):
        assert_within_limits(reply)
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

    async def tick(self, services, at=None, job=Scheduler):
        """Each tick is by a new job, as after a restart."""
        if at:
            self.clock.set(at)
        started = job(services, self)
        await started.tick()
        await started.finish()


async def todays(services, club_id=1):
    return (await quizzes.latest(services.database.reader, club_id)).questions


def wrong(question):
    return question.moves % 9 + 1


def names(squares):
    return " ".join(map(STANDARD.name, squares))


async def ride(member, reply, route):
    return await member.press(reply, *names(route[1:]).split())


async def query(services, sql, *values):
    return await services.database.reader.execute_fetchall(sql, values)


async def count(services, table):
    return (await query(services, f"SELECT count(*) FROM {table}"))[0][0]


async def assert_totals_equal_a_recount(services):
    """For a history with no outage."""
    totals, days = defaultdict(lambda: [0, 0, 0]), defaultdict(lambda: [0, 0])
    sql = """SELECT club_id, id, user_id, q.moves, points FROM answers AS a JOIN quizzes ON id = a.set_id
             JOIN questions AS q ON q.set_id = id AND q.number = question"""
    for club_id, quiz_id, user_id, moves, points in await query(services, sql):
        for tally in totals[club_id, user_id, moves], days[quiz_id, user_id]:
            tally[0] += points
            tally[1] += 1
        totals[club_id, user_id, moves][2] += points > 0
    assert sorted(await query(services, "SELECT * FROM quiz_totals")) == sorted((*k, *v) for k, v in totals.items())

    expected, streak, best = [], Counter(), Counter()
    for quiz_id, club_id, announced in await query(services, "SELECT id, club_id, announced FROM quizzes ORDER BY id"):
        for user_id in {user_id for _, user_id in days}:
            points, answered = days.get((quiz_id, user_id), (0, 0))
            who = club_id, user_id
            streak[who] = streak[who] + 1 if points else 0 if announced else streak[who]
            best[who] = max(best[who], streak[who])
            if answered:
                expected.append(
                    (quiz_id, user_id, club_id, points, answered, *((streak[who], best[who]) if points else (0, 0)))
                )
    assert sorted(await query(services, "SELECT * FROM quiz_days")) == sorted(expected)
