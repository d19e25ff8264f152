"""Boards as PNG stills and GIF animations."""

import io
from collections.abc import Iterator
from itertools import pairwise

from PIL import GifImagePlugin, Image

from bot.position import Diagram
from bot.render.canvas import Canvas
from bot.replies import Attachment
from engine import Square

_ALT_TEXT_LIMIT = 1024
_REST_MS = 3000
_KEEP_LAST_FRAME, _GIF_TRAILER = 1, b";"
_INK, _PAPER, _LINE, _START, _END = "#16202a", "#ffffff", "#1d4f91", "#146b1c", "#a3161b"
_NEAR, _FAR = (255, 247, 188), (37, 52, 148)  # light to dark, so the heat map also reads in grey


def picture(diagram: Diagram, description: str, *, animate: bool = False) -> Attachment:
    buffer = io.BytesIO()
    if animate:
        _save_animation(diagram, buffer)
    else:
        _still(diagram).save(buffer, "PNG", compress_level=3)
    alt_text = f"{'Animated chessboard' if animate else 'Chessboard'}. {' '.join(description.split())}"
    if len(alt_text) > _ALT_TEXT_LIMIT:
        alt_text = alt_text[: _ALT_TEXT_LIMIT - 1] + "…"
    return Attachment(f"{diagram.kind}.{'gif' if animate else 'png'}", buffer.getvalue(), alt_text)


def _still(diagram: Diagram) -> Image.Image:
    canvas, numbers = _setting(diagram), dict(diagram.numbers())
    if diagram.kind == "map":
        _draw_heat(canvas, numbers)
    else:
        for origin, target in pairwise(diagram.path):
            _draw_move(canvas, diagram, origin, target)
        for square, number in numbers.items():
            _draw_number(canvas, diagram, square, number)
    if diagram.kind != "tour":
        canvas.piece(diagram.path[0], diagram.position.knight)
    return canvas.shrunk()


def _setting(diagram: Diagram) -> Canvas:
    """The board with everything that stands still."""
    position = diagram.position
    canvas = Canvas(position.board)
    for square in position.attacked - position.pieces.keys() - position.avoided:
        canvas.cross(square)
    for square in position.avoided:
        canvas.hatch(square)
    for square, letter in position.pieces.items():
        canvas.piece(square, letter)
    if diagram.target is not None and diagram.target not in diagram.path:
        canvas.star(diagram.target, _START, small=diagram.target in position.board.blocked)
    return canvas


def _draw_heat(canvas: Canvas, numbers: dict[Square, int]) -> None:
    farthest = max(numbers.values(), default=1)
    for square, moves in numbers.items():
        share = (moves - 1) / max(farthest - 1, 1)
        red, green, blue = (round(near + (far - near) * share) for near, far in zip(_NEAR, _FAR, strict=True))
        canvas.fill(square, (red, green, blue))
        canvas.label(square, str(moves), _INK if share < 0.55 else _PAPER, height=0.55)


def _draw_move(canvas: Canvas, diagram: Diagram, origin: Square, target: Square) -> None:
    if diagram.kind == "tour":  # 63 arrows would be a tangle
        canvas.line(origin, target, _LINE)
    else:
        canvas.arrow(origin, target, _START)


def _draw_number(canvas: Canvas, diagram: Diagram, square: Square, number: int) -> None:
    special = _END if square == diagram.path[-1] else _START if square == diagram.path[0] else None
    if square in diagram.position.pieces:  # a capture: leave the piece in view
        canvas.badge(square, str(number), _END)
    else:
        canvas.disc(square, str(number), fill=special or _PAPER, ink=_PAPER if special else _INK)


def _save_animation(diagram: Diagram, buffer: io.BytesIO) -> None:
    """One frame a square, each only the patch that changed. Image.save would hold every whole frame in memory."""
    palette, trail = _palette(diagram), _setting(diagram)
    step_ms = 700 if diagram.kind == "route" else max(60, min(300, 20_000 // len(diagram.path)))
    for index, (patch, corner) in enumerate(_patches(diagram, trail)):
        if index == 0:
            whole = trail.shrunk()
            whole.paste(patch, corner)
            patch, corner = whole, (0, 0)
        frame = patch.quantize(palette=palette, dither=Image.Dither.NONE)
        if index == 0:
            buffer.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        duration = _REST_MS if index == len(diagram.path) - 1 else step_ms
        buffer.writelines(GifImagePlugin.getdata(frame, corner, duration=duration, disposal=_KEEP_LAST_FRAME))
    buffer.write(_GIF_TRAILER)


def _patches(diagram: Diagram, trail: Canvas) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """Draw each move on the trail, and give the part around it with the knight on its new square."""
    path, knight, numbers = diagram.path, diagram.position.knight, dict(diagram.numbers())
    numbered: set[Square] = set()
    for origin, target in zip([path[0], *path], path, strict=False):
        if origin != target:
            _draw_move(trail, diagram, origin, target)
            numbered.add(origin)
            for square in numbered.intersection(trail.squares_between(origin, target)):
                if square in numbers:  # drawn again, so that lines pass behind the discs
                    _draw_number(trail, diagram, square, numbers[square])
                else:
                    trail.disc(square, "0", fill=_START, ink=_PAPER)
        if target in diagram.position.pieces:
            trail.clear(target)
        yield trail.patch(origin, target, with_piece=knight)


def _palette(diagram: Diagram) -> Image.Image:
    """One palette for all frames, from a sample that has each kind of mark on it."""
    sample = _setting(diagram)
    for origin, target in pairwise(diagram.path[:20]):
        _draw_move(sample, diagram, origin, target)
        sample.disc(origin, "8", fill=_START if origin == diagram.path[0] else _PAPER, ink=_INK)
    sample.piece(diagram.path[-1], diagram.position.knight)
    return sample.shrunk().quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
