"""How charts look: as the user's theme says, and with defaults of our own where none is set.

A theme is whatever `sns.set_theme` or `plt.style.use` has put in rcParams. They are only read.
"""

from colorsys import rgb_to_yiq
from typing import Any

import seaborn as sns
from matplotlib import rcParams, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

SMALL_TEXT = 9  # points, for notes and cells, before the theme's font scale


def series_colors() -> list[Any]:
    """The theme's palette, or one for color-blind readers. Ten spare colors follow it."""
    spare = sns.color_palette("pastel" if is_dark() else "dark")
    if _style_is_set() or _is_set("axes.prop_cycle"):
        return [*sns.color_palette(), *spare]
    return [*sns.color_palette("colorblind"), *spare]


def style_axes(ax: Axes, *, grid: bool = True) -> None:
    """Open the frame and add a faint grid, unless the theme has a style of its own."""
    if _style_is_set():
        return
    ax.spines[["top", "right"]].set_visible(False)
    if grid:
        ax.grid(axis="y", alpha=0.25)
        ax.set_axisbelow(True)


def font_scale() -> float:
    """How much larger the theme's text is than matplotlib's own."""
    return rcParams["font.size"] / rcParamsDefault["font.size"]


def text_color() -> Any:
    return rcParams["text.color"]


def is_dark() -> bool:
    # Light text tells, since the background may be transparent.
    return _is_light(text_color())


def ink_on(color: Any) -> str:
    """Black or white, whichever reads better on a matplotlib color."""
    return "0.1" if _is_light(color) else "white"


def _is_light(color: Any) -> bool:
    brightness, _, _ = rgb_to_yiq(*to_rgb(color))
    return brightness > 0.47


def _style_is_set() -> bool:
    return any(_is_set(key) for key in ("axes.facecolor", "axes.edgecolor", "axes.grid"))


def _is_set(key: Any) -> bool:
    return rcParams[key] != rcParamsDefault[key]
