"""The two ways in which a request for a tour can go unanswered."""

MOST_NAMED = 5  # squares in one reason


class _Explained(Exception):
    """An error whose message is in English. Its template and its facts are kept too, so that it can be translated."""

    def __init__(self, template: str = "", /, **facts: object) -> None:
        in_words = {name: _listed(fact) if isinstance(fact, list) else fact for name, fact in facts.items()}
        super().__init__(template.format_map(in_words) if facts else template)
        self.template = template
        self.facts = facts


class NoTour(_Explained):
    """No such tour exists. The message is the reason, in words for a player."""


class SearchLimit(_Explained):
    """A search or a count gave up. For a tour this happens only with blocked squares, and one may still exist."""


def exhausted() -> NoTour:
    return NoTour("an exhaustive search of every path finds none")


def _listed(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
