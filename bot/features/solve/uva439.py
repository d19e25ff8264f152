"""The judge's problem UVa 439, Knight Moves: one sentence for each pair of squares."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from bot.errors import UserError
from engine import STANDARD, distance

_SENTENCE = "To get from {} to {} takes {} knight moves.\n"
_LONGEST_WORD = 20
_USUAL_LINE = b"a1 a1\n"
_TO_USUAL_LINE = bytes.maketrans(b"bcdefgh2345678", b"aaaaaaa1111111")
_TO_NUMBERS = bytes.maketrans(b"abcdefgh12345678", bytes(range(8)) * 2)


def answers(chunks: Iterable[str]) -> Iterator[bytes | bytearray]:
    """Give the output a piece at a time. It raises UserError only after every answer before the fault."""
    squares = {STANDARD.name(square): square for square in range(STANDARD.area)}
    line = 1
    unpaired = ""
    unpaired_line = 0
    for text in map(str.lower, _whole_words(chunks)):
        if not unpaired and (quick := _answer_usual_lines(text.encode())):
            yield quick
            line += len(text) // len(_USUAL_LINE)
            continue
        output: list[str] = []
        for number, words in enumerate(text.split("\n"), start=line):
            for word in words.replace("\ufeff", " ").split():  # joined files have a byte order mark at each seam
                if word not in squares:
                    yield "".join(output).encode()
                    raise UserError(f"line {number}: {word[:_LONGEST_WORD]!r} is not a square from a1 to h8")
                if unpaired:
                    output.append(_SENTENCE.format(unpaired, word, distance(squares[unpaired], squares[word])))
                unpaired = "" if unpaired else word
                unpaired_line = number
        yield "".join(output).encode()
        line += text.count("\n")
    if unpaired:
        raise UserError(f"line {unpaired_line}: {unpaired} has no second square to go to")


def _answer_usual_lines(data: bytes) -> bytearray | None:
    """Answer input in the judge's own layout a column at a time, as its lines are of one length, in and out."""
    count = len(data) // len(_USUAL_LINE)
    if data.translate(_TO_USUAL_LINE) != _USUAL_LINE * count:
        return None
    columns = [data[column :: len(_USUAL_LINE)] for column in (0, 1, 3, 4)]
    start_files, start_ranks, end_files, end_ranks = (column.translate(_TO_NUMBERS) for column in columns)
    kinds, digits = _tables()
    moves = _look_up(digits, _look_up(kinds, start_files, end_files), _look_up(kinds, start_ranks, end_ranks))
    blank = _SENTENCE.format("AB", "CD", "#").encode()
    output = bytearray(blank) * count
    for mark, column in zip(b"ABCD#", [*columns, moves], strict=True):
        output[blank.index(mark) :: len(blank)] = column
    return output


def _look_up(table: bytearray, rows: bytes, columns: bytes) -> bytes:
    """Look up entries of a 16x16 table, for many rows and columns at once."""
    return (int.from_bytes(rows) << 4 | int.from_bytes(columns)).to_bytes(len(rows)).translate(table)


@cache
def _tables() -> tuple[bytearray, bytearray]:
    """Make two tables: the kind of each pair of files, and the answer's digit for a kind of files and a kind of ranks.

    Two pairs of files are of one kind if they give the same distances whatever the ranks. There are ten kinds, and by
    symmetry they serve for ranks too.
    """
    pairs = list(product(range(8), repeat=2))
    kinds = bytearray(256)
    digits = bytearray(256)
    kind_of: dict[tuple[int | None, ...], int] = {}
    for start, end in pairs:
        distances = tuple(distance(8 * rank + start, 8 * end_rank + end) for rank, end_rank in pairs)
        kinds[start << 4 | end] = kind_of.setdefault(distances, len(kind_of))
    for distances, file_kind in kind_of.items():
        for (start, end), moves in zip(pairs, distances, strict=True):
            digits[file_kind << 4 | kinds[start << 4 | end]] = ord(str(moves))
    return kinds, digits


def _whole_words(chunks: Iterable[str]) -> Iterator[str]:
    """Give the same text, cut only after a line where possible, and never inside a word that could be a square."""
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
