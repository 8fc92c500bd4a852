"""How a picture shows in a notebook: as SVG, and also as PNG where matplotlib is installed."""

import html
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from puzzlewidgets.core import Scene
from puzzlewidgets.drawing.pictures import picture_for_any_theme
from puzzlewidgets.drawing.svg import description, scenes_svg


def can_make_png() -> bool:
    try:
        import matplotlib  # noqa: F401
    except ModuleNotFoundError:
        return False
    return True


@dataclass(frozen=True)
class Picture:
    """A drawing that shows itself in a notebook. `svg` is the text of its file.

    JupyterLab refuses SVG in a notebook that is not yet trusted. So boards bring a PNG as well,
    and a chart, which has no scenes to make one from, brings an <img>.
    """

    svg: str
    title: str
    scenes: Sequence[Scene] = ()

    @classmethod
    def of(cls, scenes: Sequence[Scene], heading: str = "") -> Self:
        return cls(scenes_svg(scenes, heading), description(scenes, heading), scenes)

    def image_tag(self) -> str:
        source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
        return f'<img src="{source}" alt="{html.escape(self.title)}">'

    def __repr__(self) -> str:
        return f"<Picture {self.title!r}>"

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        if self.scenes and can_make_png():
            return picture_for_any_theme(self.scenes)
        return None

    def _repr_html_(self) -> str | None:
        return None if self.scenes else self.image_tag()

    def _mime_(self) -> tuple[str, str]:
        # marimo asks this first. It fails on a `_repr_png_` that also gives a size.
        return "text/html", self.image_tag()
