"""Where a participant's log goes: each name gets a file of its own, on any system."""

import json
import os
import re
import unicodedata
from pathlib import Path

from puzzlewidgets.core.words import shown
from puzzlewidgets.experiments.log import LOG
from puzzlewidgets.table.rows import digest

LONGEST_STEM = 200  # bytes; most systems allow 255, and the lock's name is longer than the log's
WINDOWS_DEVICE = re.compile(r"CON|PRN|AUX|NUL|(COM|LPT)[0-9¹²³]", re.IGNORECASE)


def log_path(log: str | Path | None, participant: str) -> Path:
    """`log` is a file, or a folder. By default it is the present folder."""
    if not isinstance(log, str | os.PathLike | None):
        raise TypeError(f"log must be the name of a file or a folder, but log={shown(log)}.")
    path = Path(log or "").expanduser().resolve()
    is_new_folder = not path.exists() and not path.suffix
    if path.is_dir() or is_new_folder or str(log).endswith(("/", os.sep)):
        return _in_folder(path, participant)
    return path


def _in_folder(folder: Path, participant: str) -> Path:
    """NAME.jsonl if that can be told from every other name's file. Otherwise it gains a digest."""
    stem = "".join(letter if _suits_a_file(letter) else "_" for letter in participant)
    stem = stem.encode()[:LONGEST_STEM].decode(errors="ignore")
    plain = folder / f"{stem}.jsonl"
    with_digest = folder / f"{stem}-{digest(participant):012x}.jsonl"
    from_an_earlier_release = folder / (re.sub(r"[^\w-]", "_", participant) + ".jsonl")

    for path in with_digest, plain, from_an_earlier_release:
        if _owner(path) == participant:
            return path
    if stem != participant or WINDOWS_DEVICE.fullmatch(stem):
        return with_digest
    if _owner(plain) is not None:  # such as "P01" for "p01", on a disk that ignores case
        return with_digest
    return plain


def _suits_a_file(letter: str) -> bool:
    """Letters, numbers and marks do. Many scripts write their vowels as marks."""
    return letter in "_-" or unicodedata.category(letter)[0] in "LNM"


def _owner(path: Path) -> str | None:
    """The participant whose log this is, if it is one."""
    try:
        with path.open("rb") as file:
            header = json.loads(file.readline())
    except (OSError, ValueError):
        return None
    if isinstance(header, dict) and header.get("format") == LOG.name:
        return header.get("participant")
    return None
