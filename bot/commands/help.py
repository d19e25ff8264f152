"""`!help`."""

from bot.notation.words import split_words, unknown_word
from bot.replies import Reply, suggesting
from bot.topics import OPTIONS, TOPICS


def explain(text: str) -> Reply:
    name = " ".join(split_words(text)).lower()
    if not name:
        lines = [f"`{topic.examples[0]}`: {topic.summary}" for topic in TOPICS.values()]
        return Reply("\n".join(lines), private=True)
    if name not in TOPICS:
        with suggesting("!help tour"):
            raise unknown_word(name, TOPICS)
    topic = TOPICS[name]
    examples = [f"`{example}`" for example in topic.examples]
    options = [f"**{option}**: {OPTIONS[option]}." for option in topic.options]
    return Reply("\n".join(filter(None, [*examples, f"{topic.summary}.", *options, topic.note])), private=True)
