"""Deleting a member's data when they ask, and a server's some time after it removes the bot."""

from bot.core import membership
from bot.core.calendar import DAY
from bot.core.jobs import Job
from bot.core.registry import Registry
from bot.store.database import Connection

_KEEP_REMOVED_SERVERS = 30 * DAY
_SECONDS_BETWEEN_ROUNDS = 3600
_SETS_AT_ONCE = 3


async def forget_member(db: Connection, registry: Registry, user_id: int) -> None:
    """Delete all that any feature stores about a member, in every club."""
    for feature in registry.features:
        for table in feature.member_tables:
            await db.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
    await _forget_club(db, registry, user_id)  # what they did in DMs


async def _forget_club(db: Connection, registry: Registry, club_id: int) -> None:
    for feature in registry.features:
        for table in feature.club_tables:
            await db.execute(f"DELETE FROM {table} WHERE club_id = ?", (club_id,))


class Housekeeper(Job):
    """The job that deletes what has expired, and the data of servers that have gone."""

    aim = "delete expired data"
    period = 5
    _last_round = 0

    async def work(self) -> None:
        self.services.shelf.tidy(self.now())
        if abs(self.now() - self._last_round) >= _SECONDS_BETWEEN_ROUNDS:
            self._last_round = self.now()
            await self._round()
        if self.database.holds_deleted_data:
            await self.database.empty_log()

    async def _round(self) -> None:
        registry = self.services.registry
        for feature in registry.features:
            if feature.expire:
                async with self.database.transaction() as db:
                    await feature.expire(db, self.now())
        for server_id in await membership.removed_by(self.database.reader, self.now() - _KEEP_REMOVED_SERVERS):
            more_is_left = True
            while more_is_left:
                more_is_left = await self._forget_some_of(server_id)

    async def _forget_some_of(self, server_id: int) -> bool:
        """Delete a few of a server's sets, and say whether more is left. All at once would hold up other servers."""
        async with self.database.transaction() as db:
            if not await membership.is_removed(db, server_id):
                return False
            sql = "DELETE FROM question_sets WHERE id IN (SELECT id FROM question_sets WHERE club_id = ? LIMIT ?)"
            deleted = await db.execute(sql, (server_id, _SETS_AT_ONCE))
            if deleted.rowcount:
                return True
            await _forget_club(db, self.services.registry, server_id)
        self.database.holds_deleted_data = True
        return False
