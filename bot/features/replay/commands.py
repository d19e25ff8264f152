"""The buttons of a replay. The quiz and homework each begin theirs through `bot/puzzles/replay.py`."""

from bot.core.registry import Feature
from bot.puzzles.replay import ReplaySitting, expire

FEATURE = Feature([], ReplaySitting.buttons(), expire=expire)
