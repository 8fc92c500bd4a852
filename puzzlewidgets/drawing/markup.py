"""The pieces of an SVG file: elements, text and colors. Whatever a user wrote stays text."""

import html
import re
import textwrap
from collections.abc import Iterable
from unicodedata import east_asian_width

from puzzlewidgets.drawing.palette import MID_GREY

LINE_SPACING = 1.3
_FONTS = "system-ui, 'DejaVu Sans', sans-serif"
_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLOR = re.compile(r"#[0-9a-fA-F]{3,8}|[a-zA-Z]+")


def document(parts: Iterable[str], width: float, height: float, title: str) -> str:
    """A whole picture with no background. It has no ids or styles, so it can share a page."""
    width = round(width)
    height = round(height)
    return element(
        "svg",
        "\n".join([element("title", escape(title)), *parts]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=_FONTS,
        fill=MID_GREY,
    )


def element(name: str, inside: str = "", **attributes: str | float) -> str:
    """One element around the markup `inside`. The keyword font_size sets font-size."""
    opening = name
    for key, value in attributes.items():
        written = escape(value) if isinstance(value, str) else number(value)
        opening += f' {key.replace("_", "-")}="{written}"'
    if inside:
        return f"<{opening}>{inside}</{name}>"
    return f"<{opening}/>"


def text(words: str, x: float, y: float, **attributes: str | float) -> str:
    """One line of text, whose baseline is at `y`."""
    return element("text", escape(words), x=x, y=y, **attributes)


def paragraph(lines: list[str], x: float, top: float, size: float, anchor: str = "middle") -> str:
    rows = [text(line, x, top + size * (1 + i * LINE_SPACING)) for i, line in enumerate(lines)]
    return element("g", "".join(rows), font_size=size, text_anchor=anchor)


def number(value: float) -> str:
    """To a tenth of a pixel, which keeps a file small, and the same on any machine."""
    return f"{value:z.1f}".removesuffix(".0")


def escape(words: str) -> str:
    return html.escape(_ILLEGAL_IN_XML.sub("\N{REPLACEMENT CHARACTER}", words))


def safe_color(color: str) -> str:
    """A code or a name. Anything else is grey, since url(...) would make a page fetch a file."""
    return color if _COLOR.fullmatch(color) else MID_GREY


def text_width(words: str) -> float:
    """About how wide text is at size 1. The reader's font is unknown, so this takes a wide one."""
    return sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%" or east_asian_width(letter) in "WF":
        return 1.0
    if letter in " .,:;!'()-fijlrtI":
        return 0.37
    return 0.75 if letter.isupper() else 0.64


def wrap(words: str, width: float, size: float) -> list[str]:
    """Text of this size, broken into lines that fit the width."""
    letters = max(1, int(3 * width / size))  # more than would fit of the narrowest letter
    while True:
        lines = textwrap.wrap(words, letters)
        if letters == 1 or all(size * text_width(line) <= width for line in lines):
            return lines
        letters -= 1
