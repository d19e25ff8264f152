"""Keeping a knight out of harm's way in a real position, where the rules would let it land on attacked squares."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from bot.boards.position import Layout, attackers_of
from bot.language import _
from bot.wording import listed
from engine import Routes, Square


def safest_route(
    routes: Routes, layout: Layout, goals: Collection[Square], search: Callable[[Layout], Routes | None]
) -> list[Square]:
    """Choose a shortest route with no attacked square, or else one on which only a goal is attacked, or else any."""
    if layout.safe or not layout.captures:
        return routes.first
    attacked = replace(layout, safe=True).position(routes.first[0]).attacked
    for closed in attacked, attacked.difference(goals):
        safer = search(replace(layout, board=replace(layout.board, blocked=layout.board.blocked | closed)))
        if safer and safer.moves == routes.moves:
            return safer.first
    return routes.first


def attacked_on(route: Sequence[Square], layout: Layout) -> list[Square]:
    """List the attacked squares on which a route lands in a real position."""
    if not layout.captures:
        return []
    position = layout.position(route[0])
    return [square for square in route[1:] if attackers_of(square, position)]


def danger_on(route: Sequence[Square], layout: Layout, *, is_the_safest: bool = True) -> str:
    """Say where on a route the knight could be taken, if anywhere."""
    attacked = attacked_on(route, layout)
    if not attacked:
        return ""
    position = layout.position(route[0])
    square = layout.board.name(attacked[0])
    pieces = position.pieces_on(attackers_of(attacked[0], position))
    if attacked == [route[-1]]:
        pieces = listed([position.piece_name(attacker) for attacker in attackers_of(route[-1], position)])
        return _("The way is safe, but {square} itself is attacked by {pieces}.", square=square, pieces=pieces)
    if is_the_safest:
        return _(
            "No route this short is safe: on this one, {square} is attacked by {pieces}.", square=square, pieces=pieces
        )
    return _("On this route, {square} is attacked by {pieces}.", square=square, pieces=pieces)
