"""What `--json` prints."""

import json
from collections.abc import Mapping
from typing import Any

from bot.wording import without_markdown


def print_json(facts: Mapping[str, Any], text: str) -> None:
    print(json.dumps({**facts, "text": without_markdown(text)}, default=list))
