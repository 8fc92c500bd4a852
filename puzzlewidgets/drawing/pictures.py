"""Pictures that matplotlib makes of positions and solutions: on axes, in a notebook, or as PNG."""

import html
import io
import math
import textwrap
from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from puzzlewidgets.core import Position, Scene
from puzzlewidgets.core.arguments import any_position
from puzzlewidgets.core.full_install import needs_full_install
from puzzlewidgets.core.words import shown
from puzzlewidgets.drawing.palette import MID_GREY
from puzzlewidgets.drawing.stamps import ACROSS, extent

if TYPE_CHECKING:  # matplotlib loads at the first picture: the widgets need only the palette
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

DPI = 144  # shown at half size, so it is sharp on dense screens


def draw(position: Position | Scene, *, ax: "Axes | None" = None, numbers: bool = False) -> "Axes":
    """Draw a position with matplotlib.

    Parameters
    ----------
    position : core.Position or core.Scene
        What to draw.
    ax : matplotlib Axes, optional
        Where to draw. By default, on the current axes.
    numbers : bool
        Whether to number the rows and columns.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> ax = pw.draw(match3.parse("..B/RRB"), numbers=True)
    >>> ax.figure.savefig("board.png")
    """
    with needs_full_install("pw.draw"):
        from puzzlewidgets.drawing.canvas import paint

    scene = position if isinstance(position, Scene) else any_position(position).scene()
    check_axes(ax)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    paint(scene, ax, numbers=numbers)
    return ax


def check_axes(ax: Any) -> None:
    from matplotlib.axes import Axes

    if ax is not None and not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Axes, as from plt.subplots()[1], but ax={shown(ax)}.")


def png(scenes: Sequence[Scene], *, heading: str = "", dpi: int = DPI) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(facecolor="white")
    lay_out(scenes, figure, heading)
    return png_of(figure, dpi)


def png_of(figure: "Figure", dpi: int = DPI) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
    return file.getvalue()


def lay_out(
    scenes: Sequence[Scene], figure: "Figure", heading: str = "", *, any_theme: bool = False
) -> None:
    """Size a figure for these scenes, and draw them side by side, each above its caption."""
    from puzzlewidgets.drawing.canvas import paint

    tall, wide = map(max, zip(*map(extent, scenes), strict=True))
    across = min(len(scenes), ACROSS)
    down = math.ceil(len(scenes) / across)
    cell = min(0.45, 4.5 / tall, 5.5 / wide, 11.5 / across / wide)
    height, width = tall * cell, wide * cell
    if any(scene.caption for scene in scenes):
        width = max(width, 1.9)  # inches, so that a few words fit on a line
    type_size = 12 if any_theme else 10  # grey words need to be larger than black ones
    captions = [textwrap.fill(scene.caption, int(width * 120 / type_size)) for scene in scenes]
    below = 0.019 * type_size * max(len(caption.splitlines()) for caption in captions) + 0.15
    figure_width = across * (width + 0.25)
    if heading:
        figure_width = max(figure_width, 3.2)  # so that it does not wrap at every word
    heading = textwrap.fill(heading, int(figure_width * 9.5))
    above = 0.1 + 0.26 * len(heading.splitlines())
    figure.set_size_inches(figure_width, down * (height + below) + above)
    in_inches: dict[str, Any] = {"transform": figure.dpi_scale_trans, "parse_math": False}
    if any_theme:
        in_inches["color"] = MID_GREY
    top = figure.get_figheight()
    figure.text(0.12, top - 0.08, heading, va="top", size=12, **in_inches)
    for i, (scene, caption) in enumerate(zip(scenes, captions, strict=True)):
        x = 0.125 + i % across * (width + 0.25)
        y = top - above - i // across * (height + below) - height
        ax = figure.add_axes((x / figure_width, y / top, width / figure_width, height / top))
        paint(scene, ax, any_theme=any_theme)
        ax.set_anchor("N")
        middle = x + width / 2
        figure.text(middle, y - 0.04, caption, ha="center", va="top", size=type_size, **in_inches)


def notebook_picture(scenes: Sequence[Scene], heading: str = "") -> tuple[bytes, dict[str, int]]:
    return for_notebook(png(scenes, heading=heading))


def picture_for_any_theme(scenes: Sequence[Scene]) -> tuple[bytes, dict[str, int]]:
    """Like `notebook_picture`, but with no background, in greys that suit light and dark pages."""
    from matplotlib.figure import Figure

    figure = Figure(facecolor="none", edgecolor="none")
    lay_out(scenes, figure, any_theme=True)
    return for_notebook(png_of(figure))


def for_notebook(image: bytes) -> tuple[bytes, dict[str, int]]:
    """A PNG and the metadata that sizes it, as `_repr_png_` returns them."""
    return image, {"width": int.from_bytes(image[16:20]) // 2}


def image_tag(image: bytes, size: dict[str, int], description: str) -> str:
    """A notebook's picture as HTML."""
    source = f"data:image/png;base64,{b64encode(image).decode()}"
    return f'<img src="{source}" width="{size["width"]}" alt="{html.escape(description)}">'
