"""A file's bytes as text, for tables and logs alike."""

import codecs
import math

from charset_normalizer import CharsetMatch, from_bytes

from puzzlewidgets.core.words import shown

_NARROW = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_ADVICE = 'pass its encoding, such as encoding="cp1251" for Cyrillic, or save it as UTF-8.'


def decode(content: bytes, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    """The text with no BOM, and a note to warn with if its encoding is a guess."""
    if content.startswith(b"PK\x03\x04"):
        raise ValueError("This is a workbook, not text. Give it the ending .xlsx.")
    if encoding:
        return _decode_as(content, encoding), ()
    matches = from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        # Offered both kinds, the library takes a short Western file for Chinese in UTF-16.
        cp_isolation=_WIDE if 0 in content[:4] else _NARROW,
        threshold=math.inf,  # it favors prose, and would turn down boards as noise
        preemptive_behaviour=False,  # "charset=" in a cell says nothing about the file
    )
    if not matches:
        raise ValueError(
            f"This is not text in UTF-8, UTF-16 or Windows-1252. If it is text, {_ADVICE}"
        )
    best = min(matches, key=_doubt)
    text = str(best).removeprefix("\ufeff")
    if best.encoding == "cp1252":
        return text, (f"It was read as Windows-1252. If that is wrong, {_ADVICE}",)
    return text, ()


def _doubt(match: CharsetMatch) -> tuple[bool, bool]:
    """Of several readings, Unicode wins, and then one that opens in ASCII as our files do."""
    return match.encoding == "cp1252", not str(match)[:1].isascii()


def _decode_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(str(encoding)).removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(f"This is not text in {encoding}. Instead, {_ADVICE}") from None
    except LookupError:
        raise ValueError(f"There is no text encoding called {shown(encoding)}.") from None
