"""What a worksheet is asked for, and the reply that carries it. Safe to run in another process."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal, get_args

from bot.core.replies import Attachment, Reply
from bot.errors import UserError
from bot.features.worksheet.old_seeds import puzzles_of_seed
from bot.notation.words import Words
from bot.puzzles.making import SetSpec, make_set
from bot.puzzles.puzzle import Puzzle
from bot.wording import Spelling, counted

Paper = Literal["a4", "letter"]
MOST = 60
_USUAL = 12


@dataclass(frozen=True)
class Sheet:
    """What is asked of a worksheet."""

    spec: SetSpec
    paper: Paper = "a4"
    seed: int | None = None  # from the foot of a sheet made by version 1.1
    code: int | None = None


def read_sheet(text: str) -> Sheet:
    words = Words(text)
    papers: tuple[Paper, ...] = get_args(Paper)
    seed = words.number(after="seed")
    code = words.number(after="code")
    paper = words.choice(papers)
    sheet = Sheet(SetSpec.read(words), paper or "a4", seed, code)
    words.finish()
    return sheet


def settled(sheet: Sheet, rng: Random) -> Sheet:
    """Check a sheet's number of puzzles, and give it a seed if it has none."""
    sheet.spec.settled(_USUAL, 1, MOST)
    if sheet.seed is not None and sheet.code is not None:
        raise UserError("Choose `seed` or `code`, not both.")
    return replace(sheet, code=rng.randrange(1_000_000)) if sheet.seed is None and sheet.code is None else sheet


def puzzles_of(sheet: Sheet) -> list[Puzzle]:
    """Make the puzzles that a sheet's seed stands for."""
    count, level, kind = sheet.spec.settled(_USUAL, 1, MOST)
    if sheet.seed is not None:
        return puzzles_of_seed(count, level, kind, sheet.seed)
    return make_set(count, level, kind, sheet.code or 0)


def worksheet(sheet: Sheet, spell: Spelling) -> Reply:
    from bot.features.worksheet.printing import pdf  # slow to import, and most runs never need it

    count, level, kind = sheet.spec.settled(_USUAL, 1, MOST)
    origin = f"code {sheet.code}" if sheet.seed is None else f"seed {sheet.seed}"
    words = f"worksheet {count} {level} {kind} {origin}"
    data = pdf(puzzles_of(sheet), f"{level}, {kind}", words, sheet.paper)
    text = f"A worksheet of {counted(count, 'puzzle')}, with the answers on pages of their own."
    return Reply(f"{text}\nTo make it again: {spell(words)}", attachment=Attachment("worksheet.pdf", data, text))
