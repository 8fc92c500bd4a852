"""A solution as a captioned GIF, for slides."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from puzzlewidgets.core import Result, Scene, Status
from puzzlewidgets.core.arguments import number, whole
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.drawing import draw
from puzzlewidgets.drawing.stamps import extent
from puzzlewidgets.play.one_result import one_result

GLIDE = (0.25, 0.55, 0.85)  # how far along its way a block is in each frame between two scenes
GLIDE_MS = 50
INCHES = 4.8  # the figure's width; `width` sets its resolution
LINE = 0.24  # inches to a line of text
TALLEST_BOARD = 3.6  # inches
LARGEST_CELL = 0.8  # inches


def write_gif(path: Path, thing: Any, *, seconds: float = 1.0, width: int = 640) -> None:
    """Animate a solved Result, or a position's shortest solution. Each scene stays `seconds`."""
    pause = round(1000 * number("seconds", seconds, 0.02, 30))
    width = whole("width", width, 200, 2000)
    result = _solved(thing)
    frames = solution_frames(result)
    painter = _Painter([frame.scene for frame in frames], width)
    images = [painter.paint(frames[0].scene, result.verdict)]
    times = [pause]
    for before, frame in pairwise(frames):
        heading = f"Move {frame.move} of {len(result.moves)}"
        for scene in _glide(before.scene, frame.scene):
            images.append(painter.paint(scene, heading))
            times.append(GLIDE_MS)
        images.append(painter.paint(frame.scene, heading))
        times.append(pause)
    times[0] = times[-1] = 2 * pause
    images[0].save(path, "GIF", save_all=True, append_images=images[1:], duration=times, loop=0)


def _solved(thing: Any) -> Result:
    result = one_result(thing, "A .gif")
    if result.status is not Status.SOLVED:
        raise ValueError(
            f"There is no solution to animate. {result.verdict}. {result.reason}".strip()
        )
    return result


def _glide(before: Scene, after: Scene) -> Iterator[Scene]:
    """Scenes in which the blocks that move are on their way."""
    origins = {cell.id: cell.spot for cell in before.cells}
    if all(origins.get(cell.id, cell.spot) == cell.spot for cell in after.cells):
        return
    for share in GLIDE:
        cells = []
        for cell in after.cells:
            ends = zip(origins.get(cell.id, cell.spot), cell.spot, strict=True)
            spot: Any = tuple(old + share * (new - old) for old, new in ends)
            cells.append(cell._replace(spot=spot))
        yield replace(after, cells=tuple(cells), marks=())


class _Painter:
    """One figure with room for any of the scenes, so that the board stays still."""

    def __init__(self, scenes: list[Scene], width: int) -> None:
        extents = [extent(scene) for scene in scenes]
        self.tall = max(tall for tall, _ in extents)
        self.wide = max(wide for _, wide in extents)
        caption_lines = max(_wrapped(scene).count("\n") + 1 for scene in scenes)
        # Heights in inches. The board has a row and a column more, for their numbers.
        at_full_width = (INCHES - 0.4) * (self.tall + 1) / (self.wide + 1)
        board = min(TALLEST_BOARD, at_full_width, LARGEST_CELL * (self.tall + 1))
        below = 0.2 + LINE * caption_lines
        height = below + board + 2 * LINE
        self.figure = Figure((INCHES, height), dpi=width / INCHES, facecolor="white")
        self.canvas = FigureCanvasAgg(self.figure)
        self.ax = self.figure.add_axes((0.04, below / height, 0.92, board / height))
        style: dict[str, Any] = {"ha": "center", "va": "top", "parse_math": False}
        self.heading = self.figure.text(0.5, 1 - 0.14 / height, "", size=14, weight="bold", **style)
        self.caption = self.figure.text(0.5, (below - 0.08) / height, "", size=12, **style)

    def paint(self, scene: Scene, heading: str) -> Image.Image:
        for drawn in (*self.ax.collections, *self.ax.texts):
            drawn.remove()
        draw(scene, ax=self.ax, numbers=True)
        self.ax.set(xlim=(-1.2, self.wide - 0.4), ylim=(self.tall - 0.4, self.ax.get_ylim()[1]))
        self.heading.set_text(heading)
        self.caption.set_text(_wrapped(scene))
        pixels, size = self.canvas.print_to_buffer()
        return Image.frombytes("RGBA", size, pixels).convert("RGB").quantize(128)


def _wrapped(scene: Scene) -> str:
    return textwrap.fill(scene.caption, 48)
