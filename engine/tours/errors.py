"""The two ways in which a request for a tour can go unanswered."""

EXHAUSTED = "an exhaustive search of every path finds none"


class NoTour(Exception):
    """No such tour exists. The message is the reason, in words for a player."""


class SearchLimit(Exception):
    """A search or a count gave up. For a tour this happens only with blocked squares, and one may still exist."""
