"""Which files to read for logs, and which of the others deserve a warning."""

import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from puzzlewidgets.core.arguments import is_table, kind_of

LARGEST = 200_000_000  # bytes; a larger file is read only if it is asked for by name
# A log inside one of these cannot be seen.
PACKED = {
    *(".7z", ".bz2", ".gz", ".jrzip", ".jzip", ".rar", ".tar", ".tgz", ".xz", ".zip"),
    *(".doc", ".docx", ".eml", ".mbox", ".msg", ".ods", ".odt", ".pages", ".pdf", ".sav", ".xls"),
}
# How a log begins and what its events look like, however their quotes and spaces were escaped.
HEADER = re.compile(rb"(?s)puzzlewidgets.{1,6}experiment.{1,30}format.version.{1,30}participant")
EVENT = re.compile(rb"\bevent\W{1,12}(shown|move)\W{1,16}ms\W")


class LogFile(NamedTuple):
    path: Path
    must_be_a_log: bool  # true of a named file, and of a .jsonl file at the top of a named folder


def log_files(logs: Any) -> list[LogFile]:
    """The files that `logs` stands for, each once. It is a file, folder or pattern, or a list."""
    is_list = isinstance(logs, Iterable) and not isinstance(logs, str) and not is_table(logs)
    given = logs if is_list else [logs]
    files: dict[str, LogFile] = {}
    for name in given:
        if not isinstance(name, str | os.PathLike) or "\n" in str(name):
            raise TypeError(
                f"score takes the names of log files or folders, but got {kind_of(name)}."
            )
        for file in _files_for(Path(name).expanduser()):
            files.setdefault(os.path.realpath(file.path), file)
    if not files:
        raise ValueError("There are no logs to score. Give one or more files, or a folder.")
    return list(files.values())


def _files_for(path: Path) -> list[LogFile]:
    if path.is_dir():
        files = [
            LogFile(file, must_be_a_log=file.parent == path and file.suffix == ".jsonl")
            for file in _below(path, set())
        ]
        if not files:
            raise ValueError(f"The folder {path} holds no log.")
        return files
    if path.exists():
        return [LogFile(path, must_be_a_log=True)]
    # The folders that exist are no part of the pattern, even if they are called "Study [2]".
    folder = next(parent for parent in path.parents if parent.is_dir())
    matches = sorted(folder.glob(str(path.relative_to(folder))))
    if not matches:
        raise FileNotFoundError(f"There is no file called {path}, and none matches that pattern.")
    files = []
    for match in matches:
        files += [LogFile(file, must_be_a_log=False) for file in _below(match, set())]
    return files


def _below(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The file itself, or all that lie in a folder and its subfolders."""
    if path.is_file() or not path.exists():  # a link to nowhere must be named too
        if not path.name.startswith("._"):  # macOS gives each file such a twin
            yield path
    elif path.is_dir() and path.resolve() not in seen:  # a link may lead back up
        seen.add(path.resolve())
        try:
            children = sorted(path.iterdir())
        except PermissionError:
            yield path  # it cannot be read as a file either, and will be named for that
            return
        for child in children:
            if not (child.is_dir() and child.name.startswith((".", "__pycache__"))):
                yield from _below(child, seen)


def searchable(content: bytes) -> bytes:
    """Bytes in which ASCII words can be found, whether the file is UTF-8, UTF-16 or UTF-32."""
    return content.replace(b"\0", b"")


def might_hold_more(path: Path, content: bytes, found: int) -> bool:
    """Whether a file may hold a log besides the `found` that were read from it."""
    if path.suffix.lower() == ".xlsx":
        content = _unzipped(path)
    content = searchable(content)
    if len(HEADER.findall(content)) > found:
        return True
    if found:
        return False
    if path.suffix.lower() in PACKED or EVENT.search(content):
        return True
    is_named_as_a_log = ".jsonl" in path.suffixes and path.suffix != ".lock"
    return is_named_as_a_log and not content.strip()  # as a failed download leaves it


def _unzipped(path: Path) -> bytes:
    """A workbook's text. Scores are often saved beside the logs, and those need no warning."""
    try:
        with zipfile.ZipFile(path) as workbook:
            small = [part for part in workbook.infolist() if part.file_size <= LARGEST]
            return b"".join(map(workbook.read, small))
    except zipfile.BadZipFile:
        return path.read_bytes()
