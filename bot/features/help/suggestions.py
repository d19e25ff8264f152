"""What to offer for a line that names no command."""

from bot.core.dispatch import first_word
from bot.core.registry import Registry
from bot.core.vocabulary import OTHER_NAMES, our_word
from bot.errors import UserError
from bot.features.help.commands import explainers_of
from bot.language import _
from bot.notation.words import closest, is_square, split_words, unknown_word

_WORDS_READ = 30


def offers_for(registry: Registry, line: str) -> list[str]:
    """List the commands that a line may mean: by a slip in its first word, by its squares, or by any word of ours."""
    name, text = first_word(line)
    words = [word.lower() for word in split_words(line)[:_WORDS_READ]]
    squares = list(filter(is_square, words))
    offers = []
    if guess := closest(name, registry.first_words):
        offers.append(guess if registry.commands[guess].secret else f"{guess} {text}".strip())
    if len(squares) == 2:
        offers.append(f"knight {squares[0]} {squares[1]}")
    return offers + [offer for word in words if (offer := _offer_for(registry, word))]


def not_a_command(registry: Registry, line: str) -> UserError:
    """Make the error for such a line. It always offers somewhere to go, and guesses only with a button."""
    name, _text = first_word(line)
    is_a_sentence = len(line.split()) > 1 and not closest(name, registry.first_words)
    if is_a_sentence:
        cause = _("That is not one of my commands.")
    else:
        cause = unknown_word(name or line, registry.first_words).cause
    error = UserError(cause, "help")
    likeliest = dict.fromkeys([*offers_for(registry, line), "quiz", "learn"])
    likeliest.pop("help", None)
    error.offers = [*list(likeliest)[:2], "help"]
    return error


def _offer_for(registry: Registry, word: str) -> str | None:
    """Give the help on a word of a sentence, or the command that it is another name for."""
    topics = {*explainers_of(registry), *registry.first_words} - {"help"}
    topic = our_word(word, topics)
    if topic in topics:
        return f"help {topic}"
    return OTHER_NAMES.get(word) if len(word) > 3 else None  # a shorter one, such as "me", is too common
