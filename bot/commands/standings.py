"""`!leaderboard`, `!stats` and `!forgetme`."""

from datetime import timedelta

from bot.commands.context import Caller, Services, read_ids
from bot.notation.words import read_choices
from bot.quiz.schedule import local_day, start_of
from bot.quiz.scoring import streaks
from bot.quiz.shapes import shape_name
from bot.replies import Button, Reply, UserError, counted, suggesting
from bot.store import drills, games, retention, schedules, scores
from bot.store.database import Connection

_HELD_BACK = "An answer typed in the channel counts here once its quiz closes."
_CONFIRM_SECONDS = 600


async def leaderboard(services: Services, caller: Caller, text: str) -> Reply:
    with suggesting("!leaderboard week"):
        [period] = read_choices(text, ("week", "month", "all"))
    db, now = services.database.reader, services.now()
    booking = await schedules.get(db, caller.club_id)
    zone = booking.schedule.zone if booking else services.zone
    today = local_day(now, zone)
    title, since = {
        "week": ("this week", start_of(today - timedelta(days=today.weekday()), zone)),
        "month": ("this month", start_of(today.replace(day=1), zone)),
    }.get(period or "", ("all time", 0))
    standings = await scores.standings(db, caller.club_id, caller.user_id, since=since, shared_at=now)
    # The bold keeps Discord from renumbering tied places as a list.
    lines = [f"**{place}.** <@{user_id}>: {counted(points, 'point')}" for place, user_id, points in standings]
    if caller.user_id not in [standing.user_id for standing in standings]:
        lines.append("You have no place yet. Try `!quiz`.")
    return Reply("\n".join([f"**Leaderboard, {title}**", *lines, *[_HELD_BACK] * bool(caller.server_id)]))


async def stats(services: Services, caller: Caller, text: str) -> Reply:
    with suggesting("!stats"):
        read_choices(text)
    db, now = services.database.reader, services.now()
    shared_at = now if caller.heard_by_others else None
    accuracy = await scores.accuracy(db, caller.club_id, caller.user_id, shared_at=shared_at)
    current, best = streaks(
        await scores.solved_history(db, caller.club_id, caller.user_id, now=now, shared_at=shared_at)
    )
    points, right, asked = await scores.totals(db, caller.club_id, caller.user_id, shared_at=shared_at)
    lines = [f"Daily quiz: {counted(points, 'point')}, {right} of {asked} right. Streak: {current} (best {best})."]
    if accuracy:
        by_distance = ", ".join(f"{counted(row.distance, 'move')} {row.right}/{row.asked}" for row in accuracy)
        lines.append(f"By distance{', in closed quizzes' * caller.heard_by_others}: {by_distance}.")
    if caller.heard_by_others:
        lines.append(_HELD_BACK)
    return Reply("\n".join([*lines, *await _training_lines(db, caller.user_id)]), private=True)


async def _training_lines(db: Connection, user_id: int) -> list[str]:
    lines = []
    if records := await drills.records(db, user_id):
        asked, correct = sum(r.asked for r in records.values()), sum(r.correct for r in records.values())
        lines.append(f"Practice: {correct} of {asked} right ({correct / asked:.0%}).")
    weakest = sorted(records.items(), key=lambda item: (-item[1].trouble, item[1].correct / item[1].asked))[:3]
    if shapes := [f"{shape_name(shape)} ({r.correct}/{r.asked})" for shape, r in weakest if r.trouble]:
        lines.append(f"Weakest shapes: {', '.join(shapes)}.")
    if bests := await games.bests(db, user_id):
        lines.append(f"Best tours: {', '.join(f'{board.size} {best}/{board.area}' for board, best in bests.items())}.")
    return lines


async def forget_me(services: Services, caller: Caller, text: str) -> Reply:
    with suggesting("!forgetme"):
        read_choices(text)
    confirm = Button("Delete my data", f"forget:{caller.user_id}:{services.now()}")
    warning = (
        "This deletes your answers, streaks, practice and games in every server, for good. To keep them, do nothing."
    )
    return Reply(warning, buttons=[[confirm]], private=True)


async def press_forget(services: Services, caller: Caller, arguments: str) -> Reply:
    (user_id, asked_at), _ = read_ids(arguments, 2)
    if user_id != caller.user_id:
        raise UserError("That button is someone else's. For your own data, try `!forgetme`.")
    if abs(services.now() - asked_at) > _CONFIRM_SECONDS:
        raise UserError("That confirmation has expired, so nothing was deleted. Try `!forgetme`.")
    async with services.database.transaction() as db:
        await retention.forget_user(db, caller.user_id)
    return Reply("Your data is deleted.", private=True, edits=True)
