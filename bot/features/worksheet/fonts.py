"""Finding a font for a name or a language. A PDF's built-in fonts have only the letters of Western Europe."""

import shutil
import subprocess
import unicodedata
from importlib.util import find_spec

from bot.language import letters_in_use

BUILT_IN_LETTERS = "windows-1252"
_WAIT_SECONDS = 20


def is_built_in(text: str) -> bool:
    """Say whether a PDF's own fonts can print a text."""
    return text == text.encode(BUILT_IN_LETTERS, "ignore").decode(BUILT_IN_LETTERS)


def can_print_in_this_language() -> bool:
    letters = letters_in_use()
    return is_built_in(letters) or font_with(letters) is not None


def font_with(text: str) -> str | None:
    """Give the path of an installed font that has all of the text's characters, if fontconfig knows one."""
    if not shutil.which("fc-list"):
        return None
    characters = " ".join(f"{ord(character):x}" for character in set(text))
    pattern = f":charset={characters}:outline=true:color=false:variable=false:slant=roman:weight=regular:index=0"
    listing = subprocess.run(
        ["fc-list", "--format=%{file}\\n", pattern], capture_output=True, text=True, timeout=_WAIT_SECONDS, check=False
    )
    paths = [path for path in listing.stdout.splitlines() if path.lower().endswith((".ttf", ".otf", ".ttc"))]
    return min(paths, key=lambda path: ("Sans" not in path, len(path), path), default=None)  # the plainest name


def can_shape() -> bool:
    """Say whether uharfbuzz is there to join and order letters. It is installed only where it has a wheel."""
    return find_spec("uharfbuzz") is not None


def needs_shaping(text: str) -> bool:
    """Say whether a text runs from right to left, or has marks that join its letters."""
    return any(
        unicodedata.bidirectional(character) in ("R", "AL") or unicodedata.category(character).startswith("M")
        for character in text
    )
