"""Keeping a knight out of harm's way in a real position, where the rules would let it land on attacked squares."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot.boards.position import Layout, Position, attackers_of, chessboard_with
from bot.language import _
from bot.wording import listed
from engine import Routes, Square


def safest_route(
    routes: Routes, layout: Layout, goals: Collection[Square], search: Callable[[Layout], Routes | None]
) -> list[Square]:
    """Choose a shortest route with no attacked square, or else one on which only a goal is attacked, or else any."""
    if layout.safe or not layout.captures:
        return routes.first
    position = replace(layout, safe=True).position(routes.first[0])
    attacked = frozenset(square for square in position.attacked if _takers_on(square, position))
    for closed in attacked, attacked.difference(goals):
        safer = search(replace(layout, board=replace(layout.board, blocked=layout.board.blocked | closed)))
        if safer and safer.moves == routes.moves:
            return safer.first
    return routes.first


def attacked_on(route: Sequence[Square], layout: Layout) -> list[Square]:
    """List the squares of a route on which the knight could be taken, in a real position."""
    if not layout.captures:
        return []
    position = layout.position(route[0])
    return [square for square in route[1:] if _takers_on(square, position)]


def danger_on(route: Sequence[Square], layout: Layout, *, is_the_safest: bool = True) -> str:
    """Say where on a route the knight could be taken, if anywhere."""
    attacked = attacked_on(route, layout)
    if not attacked:
        return ""
    position = layout.position(route[0])
    square = layout.board.name(attacked[0])
    pieces = position.pieces_on(_takers_on(attacked[0], position))
    if attacked == [route[-1]]:
        pieces = listed([position.piece_name(attacker) for attacker in _takers_on(route[-1], position)])
        return _("The way is safe, but {square} itself is attacked by {pieces}.", square=square, pieces=pieces)
    if is_the_safest:
        return _(
            "No route this short is safe: on this one, {square} is attacked by {pieces}.", square=square, pieces=pieces
        )
    return _("On this route, {square} is attacked by {pieces}.", square=square, pieces=pieces)


def _takers_on(square: Square, position: Position) -> list[Square]:
    """List the attackers of a square, less a king that cannot take there because the square is guarded."""
    is_guarded = chessboard_with(position.pieces).is_attacked_by(position.knight.isupper(), square)
    attackers = attackers_of(square, position)
    return [attacker for attacker in attackers if not (is_guarded and position.pieces[attacker] in "Kk")]
