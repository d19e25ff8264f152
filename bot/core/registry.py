"""How a feature declares itself. Whatever spans features asks each of them through the registry."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.core.command_help import CommandHelp, Explainer
from bot.core.context import Context, Services
from bot.core.jobs import Channels, Job
from bot.core.replies import Button, Reply
from bot.store.database import Connection
from engine import Board, Square

R = TypeVar("R")


@dataclass(frozen=True)
class Command(Generic[R]):
    """A chat command. Typed words become its request through `read`, and slash options fill it field by field."""

    topic: CommandHelp
    read: Callable[[str], R]
    run: Callable[[Context, R], Awaitable[Reply]]
    aliases: Sequence[str] = ()
    private: bool = False  # its slash reply will be, which a deferral has to know in advance
    anywhere: bool = False  # it works outside the channels that a server has chosen
    secret: bool = False  # its typed message is deleted where allowed, never quoted, and never run again when edited
    reads_files: bool = False  # an attached text file counts as more words


@dataclass(frozen=True)
class Action:
    """What a button does. Its id is `action:arguments`, and `run` gets the context and then each argument."""

    run: Callable[..., Awaitable[Reply]]
    takes: Sequence[type[int] | type[str]] = ()  # numbers, and then perhaps the rest of the id as text
    edits: bool = False  # its reply replaces the message that was pressed, unless it is a refusal or a form


class Secret(Protocol):
    """An open question, as the spoiler guard sees it."""

    def is_solved_by(self, board: Board, squares: frozenset[Square]) -> bool: ...

    def is_shown_by_map(self, board: Board, start: Square) -> bool: ...

    def is_solved_by_tour(self, board: Board) -> bool: ...


class LiveQuestion(NamedTuple):
    """A question that a job shows to a whole channel, so that no reply tells who is looking at it."""

    answer_id: str  # empty if it takes no answer from the caller here, as when it has ended
    is_players: bool  # the caller has joined in, and is not only watching
    shown_at: float  # or when it ended


class TodaysQuiz(Protocol):
    """The daily quiz, as `!answer` sees it."""

    @property
    def opened_at(self) -> int | None:
        """When it opened, or None if no quiz is open."""

    def owns(self, answer_id: str) -> bool:
        """Say whether an answer id is that of a daily quiz's question, today's or an earlier one's."""

    async def offers(self, text: str) -> list[Button]:
        """Give the buttons that lead an answer in doubt to the quiz."""

    async def take(self, text: str, question: int | None) -> Reply:
        """Take an answer to that question, or with none to the one that the member has in front of them."""


class Results(NamedTuple):
    """Every member's points for one set of questions."""

    activity: str
    number: int
    opened_at: int
    questions: int
    points: Mapping[int, Sequence[int | None]]  # by member and then by question; None where there is no answer
    name: str = ""
    kind: str = ""
    level: str = ""
    role_id: int = 0  # of the class that it was set for


class NumberedSet(NamedTuple):
    """A stored set that its club knows by a number."""

    id: int
    number: int
    name: str  # as it was typed


ReadResults = Callable[[Connection, int, range, int], AsyncIterator[Results]]
"""A club's results, given the club, a period and the time."""


@dataclass(frozen=True)
class Feature:
    """A feature's commands, buttons and jobs, with its answers to whatever spans features."""

    commands: Sequence[Command[Any]]
    buttons: Mapping[str, Action] = field(default_factory=dict)
    explainers: Mapping[str, Explainer] = field(default_factory=dict)  # by the word that follows `!help`
    jobs: Sequence[Callable[[Services, Channels], Job]] = ()
    member_tables: Sequence[str] = ()  # deleted by `user_id` when a member asks
    club_tables: Sequence[str] = ()  # deleted by `club_id` when a server has gone
    expire: Callable[[Connection, int], Awaitable[None]] | None = None  # deletes what is too old, given the time
    stats: Callable[[Context], Awaitable[list[str]]] | None = None
    settings: Callable[[Context], Awaitable[list[str]]] | None = None  # its lines in `!settings`
    secrets: Callable[[Context], Awaitable[Mapping[str, Sequence[Secret]]]] | None = None  # by their refusal
    live_question: Callable[[Context], Awaitable[LiveQuestion | None]] | None = None
    todays_quiz: Callable[[Context], Awaitable[TodaysQuiz]] | None = None
    closed_sets: Callable[[Context], Awaitable[list[int]]] | None = None  # the latest, whose answers are no secret
    tables: Mapping[str, Callable[[Context], Awaitable[dict[int, int]]]] = field(default_factory=dict)  # by member
    new_season: Callable[[Connection, int, int], Awaitable[None]] | None = None  # given the club and the time
    results: Mapping[str, ReadResults] = field(default_factory=dict)  # by activity
    homework: Callable[[Context, int | None], Awaitable[NumberedSet]] | None = None  # by number, or else the newest


class Registry:
    """All the features, with their commands and buttons by name."""

    def __init__(self, *features: Feature) -> None:
        self.features = features
        self.commands = {command.topic.name: command for feature in features for command in feature.commands}
        self.buttons = {name: action for feature in features for name, action in feature.buttons.items()}
        self.aliases = {alias: command for command in self.commands.values() for alias in command.aliases}
        self.explainers = {word: text for feature in features for word, text in feature.explainers.items()}
        self.first_words = [name for name in self.commands if " " not in name]
        if len(self.commands) + len(self.buttons) != sum(len(f.commands) + len(f.buttons) for f in features):
            raise ValueError("two features declare the same command or button")
