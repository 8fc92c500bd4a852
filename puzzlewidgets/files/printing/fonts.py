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
    families = [USUAL]
    for path in _fonts():
        if _within(lacking, path):
            family = _family_of(path)
            found = _within(lacking, _face(family, "normal"))
            if found:
                families.append(family)
                lacking -= found
        if not lacking:
            break
    return Fonts(tuple(families), "normal", "".join(sorted(lacking)))


def _family_of(path: str) -> str:
    manager = font_manager.fontManager
    if path not in {known.fname for known in manager.ttflist}:
        manager.addfont(path)
    return next(known.name for known in manager.ttflist if known.fname == path)


def _face(family: str, weight: str) -> str:
    return font_manager.findfont(font_manager.FontProperties(family=[family], weight=weight))


def _within(characters: frozenset[str], path: str) -> frozenset[str]:
    if not characters:
        return frozenset()
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # a file that FreeType cannot open
        return frozenset()
    # "Last Resort" has a box for every character, and bitmaps cannot go in a PDF.
    if not font.scalable or "Resort" in font.family_name or "Color" in font.family_name:
        return frozenset()
    return frozenset(x for x in characters if font.get_char_index(ord(x)))


def _fonts() -> Iterator[str]:
    """The files of this machine's fonts, sans-serif ones first."""
    known = font_manager.fontManager.ttflist
    for font in sorted(known, key=lambda font: ("Sans" not in font.name, font.fname)):
        yield font.fname
    yield from sorted(font_manager.findSystemFonts())  # those installed since matplotlib looked
