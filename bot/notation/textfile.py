"""Text as editors and shells save it. chardet names the encoding, and is imported late because that is slow."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from bot.errors import UserError
from bot.language import _

_CHUNK_BYTES = 1 << 16
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def open_input(name: str) -> AbstractContextManager[BinaryIO]:
    """Open a file, or stdin for "-"."""
    try:
        return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise UserError(_("Cannot read {name}: {strerror}.", name=name, strerror=error.strerror)) from None


def decode(data: bytes) -> str:
    """Give the text of a file in any usual encoding, with \\n for every line end."""
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    if not found["encoding"]:
        raise UserError(_("That file is not text that I can read. Save it as plain text, in UTF-8."))
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"], errors="replace").read()


def unicode_encoding(data: bytes) -> str:
    """Name the form of Unicode that the data is in. This is for input where a guess at a code page would do harm."""
    import chardet

    return chardet.detect(data, include_encodings=_UNICODE, no_match_encoding="utf-8")["encoding"] or "utf-8"


def read_chunks(stream: BinaryIO) -> Iterator[str]:
    """Give Unicode text a piece at a time, as it arrives, with \\n for every line end."""
    read_some = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill the chunk
    data = read_some(_CHUNK_BYTES)
    characters = codecs.getincrementaldecoder(unicode_encoding(data))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    while data:
        yield decoder.decode(data)
        data = read_some(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Give each line as soon as it has arrived."""
    rest = ""
    for chunk in read_chunks(stream):
        *lines, rest = (rest + chunk).split("\n")
        yield from lines
    yield rest
