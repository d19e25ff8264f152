"""When a server's quiz is due. Instants are seconds since 1970."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

DAY = 86_400
_SATURDAY = 5


@dataclass(frozen=True)
class Schedule:
    channel_id: int
    time_of_day: time
    zone: tzinfo
    weekdays_only: bool = False
    role_id: int | None = None

    def day_of(self, instant: int) -> date:
        return local_day(instant, self.zone)

    def due_from(self, day: date) -> int:
        """When the first quiz on or after this day is due."""
        while self.weekdays_only and day.weekday() >= _SATURDAY:
            day += timedelta(days=1)
        local = datetime.combine(day, self.time_of_day, self.zone)
        due = int(local.timestamp())  # a repeated hour counts the first time; a skipped time falls an hour later
        return due if self.day_of(due) == day else int(local.replace(fold=1).timestamp())  # unless that is tomorrow

    def due_after(self, day: date) -> int:
        return self.due_from(day + timedelta(days=1))


def local_day(instant: int, zone: tzinfo) -> date:
    return datetime.fromtimestamp(instant, zone).date()


def start_of(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp())
