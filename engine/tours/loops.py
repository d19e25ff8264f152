"""A path through every square of any shape of board: cover it with loops, then merge them.

1. Cover: give each square two links. As a knight changes colour, this is a matching, found by augmenting paths.
2. Merge: where the links a-b and c-d lie in different loops, and a-c and b-d are moves, swap them.
3. Shake: force a link out of each loop that is left, mend the cover around it, and merge again.

The start gets one link. So does an extra square that is a move from every allowed end, which leaves the end free.
"""

from collections.abc import Callable, Collection, Iterable
from random import Random

from engine.board import Square
from engine.tours.errors import SearchLimit
from engine.tours.search import Links

_BEYOND = -1  # the extra square
# one shortfall is proof, but a small one makes a better reason
_FEW = 30
_SHORTFALLS_TRIED = 3


class Obstacle(Exception):
    """Squares that prove there is no path."""

    def __init__(self, squares: Iterable[Square]) -> None:
        self.squares = sorted(square for square in squares if square != _BEYOND)


class Shortfall(Obstacle):
    """Squares that cannot all get their links, whatever the other squares do."""


class Island(Obstacle):
    """Squares that in every cover link only to each other."""


def merged_loops(links: Links, start: Square, ends: Iterable[Square], work: int) -> list[Square]:
    """Find a path. Shortfall and Island prove that there is none; SearchLimit means that the work ran out."""
    cover = _Cover(links, start, ends, work)
    cover.complete()
    while len(loops := cover.merge()) > 1:
        for loop in loops[:-1]:
            cover.shake(loop)
    return cover.walk_from(start)[:-1]


class _Cover:
    """Links that give every square a way in and a way out, as one path and any number of loops."""

    def __init__(self, links: Links, start: Square, ends: Iterable[Square], work: int) -> None:
        self._moves = {**links, _BEYOND: list(ends)}
        for end in self._moves[_BEYOND]:
            self._moves[end] = [*links[end], _BEYOND]
        self._linked: dict[Square, list[Square]] = {square: [] for square in self._moves}
        self._start = start
        self._work = work
        self._random = Random(0).random  # the one method whose sequence is the same in every Python version

    def complete(self) -> None:
        self._lay_paths()
        shortfalls: list[list[Square]] = []
        for square in self._moves:
            while self._lacks_a_link(square):
                if rivals := self._augment(square, self._lacks_a_link):
                    shortfalls.append(rivals)
                    break
            if len(shortfalls) > _SHORTFALLS_TRIED or (shortfalls and len(shortfalls[-1]) < _FEW):
                break
        if shortfalls:
            raise Shortfall(sorted(shortfalls, key=len)[0])

    def _lacks_a_link(self, square: Square) -> bool:
        return len(self._linked[square]) < (1 if square in (self._start, _BEYOND) else 2)

    def _lay_paths(self) -> None:
        """Follow Warnsdorff's rule, afresh wherever it sticks, which leaves few links to find and few loops."""
        moves = self._moves
        exits = {square: len(targets) for square, targets in moves.items() if square != _BEYOND}
        for square in (self._start, *moves):
            while square in exits:
                del exits[square]
                onward = [target for target in moves[square] if target in exits]
                for target in onward:
                    exits[target] -= 1
                if onward:
                    square, previous = min(onward, key=exits.__getitem__), square
                    self._link(previous, square)

    def _augment(
        self, origin: Square, is_goal: Callable[[Square], bool], sparing: Collection[Square] = ()
    ) -> list[Square]:
        """Search for a chain of moves, unlinked and linked in turn, from the origin to a goal; and switch each over.

        The link between the squares of `sparing` is left alone. If there is no chain, this gives the squares that the
        search went through, which are too many for the moves that they share.
        """
        moves = self._moves
        linked = self._linked
        came_from = {origin: origin}
        queue = [origin]
        for square in queue:
            self._spend(1)
            for target in moves[square]:
                if target in came_from or target in linked[square]:
                    continue
                came_from[target] = square
                if is_goal(target):
                    self._switch(target, came_from)
                    return []
                for freed in linked[target]:
                    if freed not in came_from and not (freed in sparing and target in sparing):
                        came_from[freed] = target
                        queue.append(freed)
        return queue

    def _switch(self, square: Square, came_from: dict[Square, Square]) -> None:
        while (before := came_from[square]) != square:
            (self._unlink if before in self._linked[square] else self._link)(before, square)
            square = before

    def merge(self) -> list[list[Square]]:
        """Merge what loops can be, and give those that are left, the longest last. The start's path counts as one."""
        loops, loop_of = self._loops()
        for loop in sorted(loops, key=len)[:-1]:
            for square in loop:  # it grows as it takes in other loops, and empties when a larger takes it in
                if (other := self._swap_at(square, loop_of)) is None:
                    continue
                smaller, larger = sorted((loop, loop_of[other]), key=len)
                loop_of.update(dict.fromkeys(smaller, larger))
                larger += smaller
                smaller.clear()
        return sorted(filter(None, loops), key=len)

    def _swap_at(self, a: Square, loop_of: dict[Square, list[Square]]) -> Square | None:
        """Join its loop to another by a swap, if one can, and give a square of that other."""
        moves = self._moves
        linked = self._linked
        self._spend(1)
        for c in moves[a]:
            if loop_of[c] is not loop_of[a]:
                for b, d in (
                    (b, d) for b in linked[a] for d in linked[c] if (d in moves[b] if b != _BEYOND else b in moves[d])
                ):
                    self._unlink(a, b)
                    self._unlink(c, d)
                    self._link(a, c)
                    self._link(b, d)
                    return c
        return None

    def _loops(self) -> tuple[list[list[Square]], dict[Square, list[Square]]]:
        loops: list[list[Square]] = []
        loop_of: dict[Square, list[Square]] = {}
        for square in (self._start, *self._moves):
            if square not in loop_of:
                loops.append(self.walk_from(square))
                loop_of.update(dict.fromkeys(loops[-1], loops[-1]))
        self._spend(len(loop_of) // 4)  # a square costs less here than in a search
        return loops, loop_of

    def shake(self, loop: list[Square]) -> None:
        inside = set(loop)
        linked = self._linked
        ways_out = [(a, c) for a in loop for c in self._moves[a] if c not in inside]
        if any(c in linked[a] for a, c in ways_out):
            return  # an earlier shake has opened it
        for a, c in sorted(ways_out, key=lambda _: self._random()):
            for d in sorted(linked[c], key=lambda _: self._random()):
                if self._force(a, c, d):
                    return
        raise Island(loop)

    def _force(self, a: Square, c: Square, d: Square) -> bool:
        """Link a-c in place of c-d and one of a's links, if the two squares so freed can be made up for."""
        for b in list(self._linked[a]):
            self._unlink(a, b)
            self._unlink(c, d)
            self._link(a, c)
            if not self._augment(d, b.__eq__, sparing=(a, c)):
                return True
            self._unlink(a, c)
            self._link(c, d)
            self._link(a, b)
        return False

    def walk_from(self, square: Square) -> list[Square]:
        """List the squares from this one to the end of its path, or once round its loop."""
        linked = self._linked
        walk = [square]
        previous = square
        current = linked[square][0]
        while current != square:
            walk.append(current)
            if len(links := linked[current]) < 2:
                break
            previous, current = current, links[1] if links[0] == previous else links[0]
        return walk

    def _link(self, a: Square, b: Square) -> None:
        self._linked[a].append(b)
        self._linked[b].append(a)

    def _unlink(self, a: Square, b: Square) -> None:
        self._linked[a].remove(b)
        self._linked[b].remove(a)

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise SearchLimit("the search used up its budget")
