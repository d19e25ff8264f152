"""Boards as PNG stills and GIF animations."""

import io
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import GifImagePlugin, Image

from bot.boards.diagram import Diagram
from bot.render.canvas import Canvas
from engine import Square

_REST_MS = 3000
_LARGEST_NUMBERED_SIDE = 12  # beyond it, discs would hide a tour's path
_KEEP_LAST_FRAME = 1
_GIF_TRAILER = b";"
_INK = "#16202a"
_PAPER = "#ffffff"
_LINE = "#1d4f91"
_START = "#146b1c"
_END = "#a3161b"
_HOP = "#4752c4"  # like the button that it stands for
# light to dark, so the heat map also reads in grey
_NEAR = (255, 247, 188)
_FAR = (37, 52, 148)


def picture(diagram: Diagram, *, animate: bool = False) -> bytes:
    """Draw a diagram as a PNG, or as a GIF that shows its moves in turn."""
    buffer = io.BytesIO()
    if animate and diagram.frames:
        _save_frames(diagram.frames, buffer)
    elif animate:
        _save_animation(diagram, buffer)
    else:
        _still(diagram).save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def _still(diagram: Diagram) -> Image.Image:
    canvas = _setting(diagram)
    numbers = diagram.labels()
    path = diagram.path
    if diagram.kind == "map":
        _draw_heat(canvas, dict(diagram.numbers()))
    else:
        for origin, target in pairwise(path):
            _draw_move(canvas, diagram, origin, target)
        if _closes(diagram):
            canvas.line(path[-1], path[0], _END, 0.12)
        for square, number in numbers.items():
            _draw_number(canvas, diagram, square, number)
    _draw_ride(canvas, diagram)
    for square, note in diagram.notes.items():
        canvas.disc(square, note, fill=_END if diagram.kind == "map" else _HOP, ink=_PAPER)
    if diagram.is_game and diagram.has_several_knights:
        canvas.ring(path[0], _LINE, 0.48)
    if diagram.kind != "tour" or (diagram.is_game and len(path) == 1):
        canvas.piece(path[0], diagram.position.knight)
    return canvas.shrunk()


def _draw_ride(canvas: Canvas, diagram: Diagram) -> None:
    """Draw where the knight has been, and the name of each square that it may hop to."""
    position = diagram.position
    for origin, target in pairwise([*diagram.trail, diagram.path[0]]):
        canvas.line(origin, target, _LINE)
    for square, number in diagram.trail_numbers().items():
        canvas.disc(square, str(number), fill=_PAPER, ink=_INK)
    for hop in diagram.hops:
        is_shared = hop in position.pieces or hop in diagram.stars
        canvas.tag(hop, position.board.name(hop), _HOP, low=is_shared)


def _closes(diagram: Diagram) -> bool:
    board = diagram.position.board
    path = diagram.path
    return diagram.kind == "tour" and len(path) == board.free_count and board.is_jump(path[0], path[-1])


def _is_numbered(diagram: Diagram) -> bool:
    board = diagram.position.board
    return diagram.kind != "tour" or max(board.files, board.ranks) <= _LARGEST_NUMBERED_SIDE


def _setting(diagram: Diagram) -> Canvas:
    """Draw the board with everything that stands still."""
    position = diagram.position
    canvas = Canvas(position.board, flipped=diagram.flipped, numbered=_is_numbered(diagram))
    for square in position.attacked - position.pieces.keys() - position.avoided:
        canvas.cross(square)
    for square in position.avoided:
        if diagram.is_shaped:
            canvas.cut_out(square)
        else:
            canvas.hatch(square)
    for square, letter in position.pieces.items():
        canvas.piece(square, letter)
    for square in diagram.forked:
        canvas.ring(square, _END, 0.48)
    for square in set(diagram.later).difference(diagram.stars):
        canvas.ring(square, _START, 0.25)
    for square in set(diagram.stars).difference(diagram.path):
        canvas.star(square, _START, small=square in position.board.blocked)
    return canvas


def _draw_heat(canvas: Canvas, numbers: dict[Square, int]) -> None:
    farthest = max(numbers.values(), default=1)
    for square, moves in numbers.items():
        share = (moves - 1) / max(farthest - 1, 1)
        red, green, blue = (round(near + (far - near) * share) for near, far in zip(_NEAR, _FAR, strict=True))
        canvas.fill(square, (red, green, blue))
        canvas.label(square, str(moves), _INK if share < 0.55 else _PAPER, height=0.55)


def _draw_move(canvas: Canvas, diagram: Diagram, origin: Square, target: Square) -> None:
    if diagram.kind != "tour":
        canvas.arrow(origin, target, _START)
    elif _is_numbered(diagram):  # 63 arrows would be a tangle
        canvas.line(origin, target, _LINE, 0.05)
    else:
        canvas.line(origin, target, _INK, 0.11)


def _draw_number(canvas: Canvas, diagram: Diagram, square: Square, number: str) -> None:
    special = {diagram.path[0]: _START, diagram.path[-1]: _END}.get(square)
    if not _is_numbered(diagram):
        if special:
            canvas.dot(square, special)
    elif square in diagram.position.pieces:  # a capture: leave the piece in view
        canvas.badge(square, number, _END)
    else:
        canvas.disc(square, number, fill=special or _PAPER, ink=_PAPER if special else _INK)
        if square in diagram.stars:
            canvas.star(square, _START, small=True)


def _save_frames(frames: Sequence[Diagram], buffer: io.BytesIO) -> None:
    """Write an animation of whole diagrams, for searches that do more than lengthen a path."""
    first, *others = (_still(frame).quantize(96, Image.Quantize.FASTOCTREE) for frame in frames)
    step_ms = 1000 if frames[0].kind == "map" else 300
    first.save(
        buffer, "GIF", save_all=True, append_images=others, duration=[step_ms] * len(others) + [_REST_MS], loop=0
    )


def _save_animation(diagram: Diagram, buffer: io.BytesIO) -> None:
    """Write one frame a square, each only the patch that changed. Image.save would hold every frame in memory."""
    palette = _palette(diagram)
    trail = _setting(diagram)
    step_ms = 700 if diagram.kind == "route" else max(60, min(300, 20_000 // len(diagram.path)))
    last = len(_steps(diagram)) - 1
    for index, (patch, corner) in enumerate(_patches(diagram, trail)):
        if index == 0:
            whole = trail.shrunk()
            whole.paste(patch, corner)
            patch = whole
            corner = (0, 0)
        frame = patch.quantize(palette=palette, dither=Image.Dither.NONE)
        if index == 0:
            buffer.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        duration = _REST_MS if index == last else step_ms
        buffer.writelines(GifImagePlugin.getdata(frame, corner, duration=duration, disposal=_KEEP_LAST_FRAME))
    buffer.write(_GIF_TRAILER)


def _steps(diagram: Diagram) -> list[tuple[Square, Square]]:
    """List the knight's rest on its start, then each move, the closing one included."""
    squares = [diagram.path[0], *diagram.path]
    if _closes(diagram):
        squares.append(diagram.path[0])
    return list(pairwise(squares))


def _patches(diagram: Diagram, trail: Canvas) -> Iterator[tuple[Image.Image, tuple[int, int]]]:
    """Draw each move on the trail, and give the part around it with the knight on its new square."""
    knight = diagram.position.knight
    numbers = diagram.labels()
    numbered: set[Square] = set()
    for origin, target in _steps(diagram):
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
    """Make one palette for all frames, from a sample that has each kind of mark on it."""
    sample = _setting(diagram)
    for origin, target in pairwise(diagram.path[:20]):
        _draw_move(sample, diagram, origin, target)
        sample.disc(origin, "8", fill=_START if origin == diagram.path[0] else _PAPER, ink=_INK)
    sample.piece(diagram.path[-1], diagram.position.knight)
    return sample.shrunk().quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
