"""Finding a font for a set's name. A PDF's built-in fonts have only the letters of Western Europe."""

import shutil
import subprocess
import unicodedata
from importlib.util import find_spec

_WAIT_SECONDS = 20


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
