"""The signs that an output cannot show: a dumb terminal has no escape codes, and a Windows pipe has no arrow."""

import codecs
import io
import os
import sys
import unicodedata

_STAND_INS = {"→": "->", "·": "-", "…": "...", "🟩": "[2]", "🟨": "[1]", "⬛": "[0]", "⬜": "[ ]", "❤": "<3"}
_STAND_INS |= {"🥇": "1.", "🥈": "2.", "🥉": "3."}
_DECORATIONS = ("So", "Mn")  # other emoji, which always have words beside them


def is_dumb_terminal() -> bool:
    """Say whether the terminal would print an escape code in place of obeying it."""
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def use_plain_signs_where_needed() -> None:
    codecs.register_error("plain_signs", _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_signs")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    otherwise = "" if unicodedata.category(sign) in _DECORATIONS else "?"
    return _STAND_INS.get(sign, otherwise), error.start + 1
