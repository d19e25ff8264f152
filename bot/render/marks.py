"""Shapes that the pictures and the printed sheets share."""

import math


def star_points(radius: float) -> list[tuple[float, float]]:
    """List a star's corners, as (right, down) from its middle."""
    spokes = [(radius * (0.45 if step % 2 else 1), step * math.pi / 5) for step in range(10)]
    return [(length * math.sin(angle), -length * math.cos(angle)) for length, angle in spokes]
