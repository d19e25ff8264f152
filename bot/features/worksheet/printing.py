"""Worksheets as PDF, in black and white. Lengths are in millimetres, and all keep within both A4 and Letter."""

import io
from collections.abc import Sequence
from functools import partial
from typing import cast

import chess
import chess.svg
from fpdf import FPDF

from bot.boards.diagram import Diagram
from bot.puzzles.puzzle import Puzzle
from bot.render.marks import star_points
from bot.render.text import edge_labels
from engine import Square

_ON_A_PAGE = 6
_COLUMNS = 2
_WIDTH = 186
_TOP = 27
_FOOT = 266
_SLOT_WIDTH = 96
_SLOT_HEIGHT = 79
_WORDS_HEIGHT = 21
_BOARD = 52
_BLACK = 0
_DARK_SQUARE = 215
_WHITE = 255


def pdf(puzzles: Sequence[Puzzle], subtitle: str, command: str, paper: str) -> bytes:
    page = FPDF(format=paper)
    page.set_title(f"Knight puzzles ({subtitle})")
    page.set_auto_page_break(False)
    page.c_margin = 0
    left = (page.w - _WIDTH) / 2
    for is_key in False, True:
        for index, puzzle in enumerate(puzzles):
            row, column = divmod(index % _ON_A_PAGE, _COLUMNS)
            if not row and not column:
                _start_page(
                    page, left, f"{'Answers' if is_key else 'Knight puzzles'} ({subtitle})", command, named=not is_key
                )
            _slot(page, left + column * _SLOT_WIDTH, _TOP + row * _SLOT_HEIGHT, index + 1, puzzle, is_key=is_key)
    return bytes(page.output())


def _start_page(page: FPDF, left: float, title: str, command: str, *, named: bool) -> None:
    page.add_page()
    page.set_font("Helvetica", "B", 14)
    page.text(left, 19, title)
    page.set_font("Helvetica", size=10)
    if named:
        page.text(left + 112, 19, "Name")
        page.line(left + 123, 19.5, left + _WIDTH, 19.5)
    page.set_font("Helvetica", size=8)
    page.text(
        left, _FOOT, f"A star is a goal. A cross is an attacked square. To make this sheet again: knightbot {command}"
    )
    page.text(left + _WIDTH - 9, _FOOT, f"Page {page.page_no()}")


def _slot(page: FPDF, left: float, top: float, number: int, puzzle: Puzzle, *, is_key: bool) -> None:
    if is_key:
        route = puzzle.written(puzzle.route).replace("→", "-")  # the built-in fonts have no arrow
        words = f"**{number}.** {puzzle.journey.capitalize()}: {puzzle.solution()}\n{route}"
    elif puzzle.asks_number:
        words = f"**{number}.** {puzzle.question} {puzzle.setting}"
    else:
        words = f"**{number}.** {puzzle.question} Write the numbers in the squares, with the knight as 1."
    page.set_font("Helvetica", size=9)
    write = partial(page.multi_cell, _SLOT_WIDTH - 6, 3.9, words, align="L", markdown=True)
    top += _WORDS_HEIGHT
    page.set_xy(left, top - 1.5 - cast(float, write(dry_run=True, output="HEIGHT")))  # next to its own board
    write()
    _Board(page, left + 3, top, puzzle.solved_diagram(puzzle.route) if is_key else puzzle.diagram()).draw()
    if not is_key and puzzle.asks_number:
        page.set_font("Helvetica", size=9)
        margin = left + _BOARD + 7
        right = left + _SLOT_WIDTH - 6
        page.text(margin, top + 6, "Moves")
        page.line(margin + 11, top + 6.5, right, top + 6.5)
        page.text(margin, top + 16, "Route")
        for line in range(4):
            page.line(margin, top + 25 + 9 * line, right, top + 25 + 9 * line)


class _Board:
    def __init__(self, page: FPDF, left: float, top: float, diagram: Diagram) -> None:
        self._page = page
        self._left = left
        self._top = top
        self._diagram = diagram
        self._board = diagram.position.board
        self._cell = _BOARD / max(self._board.files, self._board.ranks)

    def draw(self) -> None:
        page = self._page
        diagram = self._diagram
        position = self._diagram.position
        self._squares()
        for square in position.attacked.difference(position.pieces):
            for slope in -0.15, 0.15:
                page.line(*self._at(square, -0.15, -slope), *self._at(square, 0.15, slope))
        for square, letter in (*position.pieces.items(), (diagram.path[0], position.knight)):
            drawing = io.BytesIO(chess.svg.piece(chess.Piece.from_symbol(letter)).encode())
            page.image(drawing, *self._at(square, -0.5, -0.5), self._cell, self._cell)
        numbers = diagram.labels()
        for square, number in numbers.items():
            page.set_fill_color(_WHITE)
            page.circle(*self._at(square), 0.36 * self._cell, "DF")
            self._write(square, number, 9 if len(number) < 3 else 7)
        page.set_fill_color(_BLACK)
        for order, square in enumerate((*diagram.stars, *diagram.later), start=1):
            size, shift = (0.2, 0.3) if square in numbers else (0.46, 0)
            page.polygon([self._at(square, shift + x, y - shift) for x, y in star_points(size)], style="F")
            if diagram.later:
                self._write(square, str(order), 6, _WHITE)

    def _squares(self) -> None:
        page = self._page
        board = self._board
        cell = self._cell
        page.set_fill_color(_DARK_SQUARE)
        page.set_line_width(0.3)
        for square in range(board.area):
            corner = self._at(square, -0.5, -0.5)
            if self._diagram.is_shaped:  # white boxes, to write in
                if square not in board.blocked:
                    page.rect(*corner, cell, cell)
            elif square in self._diagram.position.avoided:
                self._write(square, "#", 12)
            elif board.is_dark(square):
                page.rect(*corner, cell, cell, "F")
        if not self._diagram.is_shaped:
            page.rect(self._left, self._top, board.files * cell, board.ranks * cell)
        files, ranks = edge_labels(board)
        for file, label in enumerate(files):
            self._write(file, label, 7, down=0.8)
        for rank, label in enumerate(ranks):
            self._write(rank * board.files, label, 7, right=-0.8)

    def _write(
        self, square: Square, text: str, points: int, ink: int = _BLACK, *, right: float = 0, down: float = 0
    ) -> None:
        page = self._page
        page.set_font("Helvetica", size=points)
        page.set_text_color(ink)
        x, y = self._at(square, right, down)
        page.text(x - page.get_string_width(text) / 2, y + 0.36 * page.font_size, text)
        page.set_text_color(_BLACK)

    def _at(self, square: Square, right: float = 0, down: float = 0) -> tuple[float, float]:
        """Give a point near a square's middle, at offsets measured in squares."""
        file, rank = self._board.coordinates(square)
        return self._left + (file + 0.5 + right) * self._cell, self._top + (
            self._board.ranks - rank - 0.5 + down
        ) * self._cell
