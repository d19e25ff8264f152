"""The judge's problem UVa 439, Knight Moves: one sentence for each pair of squares."""

from collections.abc import Iterable, Iterator

from bot.replies import UserError
from engine import STANDARD, distance

_LONGEST_WORD = 20


def answers(chunks: Iterable[str]) -> Iterator[str]:
    """The output, a piece at a time. It raises UserError only after every answer before the fault."""
    squares = {STANDARD.name(square): square for square in range(STANDARD.area)}
    sentences = {
        f"{a} {b}": f"To get from {a} to {b} takes {distance(squares[a], squares[b])} knight moves.\n"
        for a in squares
        for b in squares
    }
    line, unpaired, unpaired_line = 1, "", 0
    for text in _whole_words(chunks):
        lines = text.lower().split("\n")
        if not unpaired and not lines[-1]:
            try:  # the judge's own layout, a pair on each line, needs no splitting into words
                yield "".join(map(sentences.__getitem__, lines[:-1]))
            except KeyError:
                pass
            else:
                line += len(lines) - 1
                continue
        output: list[str] = []
        for number, words in enumerate(lines, start=line):
            for word in words.replace("\ufeff", " ").split():  # joined files have a byte order mark at each seam
                if word not in squares:
                    yield "".join(output)
                    raise UserError(f"line {number}: {word[:_LONGEST_WORD]!r} is not a square from a1 to h8")
                if unpaired:
                    output.append(sentences[f"{unpaired} {word}"])
                unpaired, unpaired_line = "" if unpaired else word, number
        yield "".join(output)
        line += len(lines) - 1
    if unpaired:
        raise UserError(f"line {unpaired_line}: {unpaired} has no second square to go to")


def _whole_words(chunks: Iterable[str]) -> Iterator[str]:
    """The same text, cut only after a line where possible, and never inside a word that could be a square."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        cut = text.rfind("\n") + 1
        if len(text) - cut > _LONGEST_WORD:
            last_word = "" if text[-1].isspace() else text.rsplit(None, 1)[-1]
            cut = len(text) - (len(last_word) if len(last_word) <= _LONGEST_WORD else 0)
        yield text[:cut]
        rest = text[cut:]
    yield rest
