"""What practice remembers of a member, and what `!stats` says of it."""

from bot.core.context import Context
from bot.features.practice import sql
from bot.features.practice.modes import MODES, climb, walks
from bot.features.practice.sql import Drill, ShapeRecord
from bot.language import _, filled, joined
from bot.puzzles.attempts import Attempt, shape_tested
from bot.puzzles.shapes import shape_name
from bot.store.database import Connection

_TROUBLE_PER_MISS = 6
_MOST_TROUBLE = 12
_WEAKEST_SHOWN = 3


async def note_answer(db: Connection, user_id: int, drill: Drill, attempt: Attempt) -> None:
    """Count a first answer, in all and for its shape."""
    is_right = attempt.points > 0
    await sql.count_answer(db, user_id, is_right)
    await MODES[drill.plan.mode].note_answer(db, user_id, drill, right=is_right)
    if shape := shape_tested(drill.puzzle, attempt):
        record = (await sql.shape_records(db, user_id)).get(shape, ShapeRecord())
        await sql.put_shape_record(db, user_id, shape, _record_after(record, right=is_right, hinted=drill.hinted))


def _record_after(record: ShapeRecord, *, right: bool, hinted: bool) -> ShapeRecord:
    if not right:
        return ShapeRecord(record.asked + 1, record.correct, min(record.trouble + _TROUBLE_PER_MISS, _MOST_TROUBLE))
    trouble = record.trouble if hinted else record.trouble // 2
    return ShapeRecord(record.asked + 1, record.correct + 1, trouble)


async def stats(ctx: Context) -> list[str]:
    asked, correct = await sql.totals(ctx.db, ctx.user_id)
    sentences = []
    if asked:
        share = correct / asked
        sentences.append(_("{correct} of {asked} right ({share:.0%})", correct=correct, asked=asked, share=share))
    records = await sql.shape_records(ctx.db, ctx.user_id)
    troubled = [(shape, record) for shape, record in records.items() if record.trouble]
    troubled.sort(key=lambda item: (-item[1].trouble, item[1].correct / item[1].asked))
    weakest = [
        filled("{shape} ({correct}/{asked})", shape=shape_name(shape), correct=record.correct, asked=record.asked)
        for shape, record in troubled
    ]
    if weakest:
        sentences.append(_("Weakest shapes: {shapes}", shapes=joined(", ", weakest[:_WEAKEST_SHOWN])))
    if height := await climb.personal_best(ctx.db, ctx.user_id):
        sentences.append(_("Best climb: {height}", height=height))
    best_walks = await sql.best_walks(ctx.db, ctx.user_id)
    sentences += [walks.best_in_words(name, moves) for name, moves in best_walks.items()]
    return [_("**Practice**"), *sentences] if sentences else []
