"""What a solver finds, before it becomes a reply."""

from dataclasses import dataclass, field
from typing import Any

from bot.boards.diagram import Diagram
from bot.core.replies import Attachment


@dataclass(frozen=True)
class Solution:
    """A solver's answer: in words, on a board, and as facts for a program."""

    text: str
    diagram: Diagram | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # for --json, whose keys must stay as they are
    file: Attachment | None = None
    table: str = ""
    small_print: str = ""  # below the table
