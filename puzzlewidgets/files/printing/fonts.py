"""Fonts for a user's own words, in whatever script they are written."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"  # it comes with matplotlib, so pages look the same on every machine


class Fonts(NamedTuple):
    families: tuple[str, ...]  # each character comes from the first that has it
    weight: str
    lacking: str  # characters that no font has


def fonts_for(text: str, weight: str) -> Fonts:
    """The fonts that together write `text`. Beyond the usual one, a bold face is seldom whole."""
    unusual = frozenset(x for x in text if x.isprintable() and not x.isascii())
    if unusual <= _within(unusual, _face(USUAL, weight)):
        return Fonts((USUAL,), weight, "")
    return _search(unusual - _within(unusual, _face(USUAL, "normal")))


@lru_cache
def _search(lacking: frozenset[str]) -> Fonts:
    families, candidates, manager = [USUAL], _fonts(), font_manager.fontManager
    while lacking and (path := next(candidates, None)):
        if _within(lacking, path):
            if path not in {known.fname for known in manager.ttflist}:
                manager.addfont(path)
            family = next(known.name for known in manager.ttflist if known.fname == path)
            if has := _within(lacking, _face(family, "normal")):
                families.append(family)
                lacking -= has
    return Fonts(tuple(families), "normal", "".join(sorted(lacking)))


def _face(family: str, weight: str) -> str:
    return font_manager.findfont(font_manager.FontProperties(family=[family], weight=weight))


def _within(characters: frozenset[str], path: str) -> frozenset[str]:
    try:
        font = FT2Font(path) if characters else None
    except (OSError, RuntimeError):  # a file that FreeType cannot open
        font = None
    # "Last Resort" has a box for every character, and bitmaps cannot go in a PDF.
    if not font or not font.scalable or "Resort" in font.family_name or "Color" in font.family_name:
        return frozenset()
    return frozenset(x for x in characters if font.get_char_index(ord(x)))


def _fonts() -> Iterator[str]:
    known = font_manager.fontManager.ttflist
    yield from (font.fname for font in sorted(known, key=lambda f: ("Sans" not in f.name, f.fname)))
    yield from sorted(font_manager.findSystemFonts())  # those installed since matplotlib looked
