"""Knight's routes and tours on rectangular boards. Standard library only, with no I/O."""

from engine.board import MAX_SIDE, STANDARD, Board, Square, file_name
from engine.check import Fault, finish_tour, first_fault
from engine.routes import count_routes, distance, distance_map, shortest_route
from engine.tours import tour
from engine.tours.classic import random_walk, warnsdorff_walk
from engine.tours.errors import NoTour, SearchLimit

__all__ = [
    "MAX_SIDE",
    "STANDARD",
    "Board",
    "Fault",
    "NoTour",
    "SearchLimit",
    "Square",
    "count_routes",
    "distance",
    "distance_map",
    "file_name",
    "finish_tour",
    "first_fault",
    "random_walk",
    "shortest_route",
    "tour",
    "warnsdorff_walk",
]
