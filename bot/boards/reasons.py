"""The engine's reasons, in the reader's language."""

from bot.language import _
from bot.wording import listed
from engine import NoTour, SearchLimit
from engine.tours.errors import MOST_NAMED


def reason_for(error: NoTour | SearchLimit) -> str:
    facts = {name: _in_words(fact) for name, fact in error.facts.items()}
    return _(error.template, **facts)


def _in_words(fact: object) -> object:
    if not isinstance(fact, list):
        return fact
    return listed(fact, MOST_NAMED if len(fact) == MOST_NAMED else MOST_NAMED - 1)
