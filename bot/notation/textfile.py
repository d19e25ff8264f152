"""Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark, and any line ends."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from bot.errors import UserError

_CHUNK_BYTES = 1 << 16


def open_input(name: str) -> AbstractContextManager[BinaryIO]:
    """A file, or stdin for "-"."""
    try:
        return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None


def read_chunks(stream: BinaryIO) -> Iterator[str]:
    """The text a piece at a time, as it arrives, with \\n for every line end."""
    read_some = getattr(stream, "read1", stream.read)  # read1 does not wait for a pipe to fill the chunk
    data = stream.read(4)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(_encoding_of(data))("replace"), translate=True)
    while data:
        yield decoder.decode(data)
        data = read_some(_CHUNK_BYTES)
    yield decoder.decode(b"", final=True)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    rest = ""
    for chunk in read_chunks(stream):
        *lines, rest = (rest + chunk).split("\n")
        yield from lines
    yield rest


def decode(data: bytes) -> str:
    return "".join(read_chunks(io.BytesIO(data)))


def _encoding_of(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in head[:2]:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8-sig"
