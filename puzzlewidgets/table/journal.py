"""A file of JSON lines that only grows, with one writer at a time. Its first line says what it is.

A sweep's checkpoint and an experiment's log are journals. No pandas here.
"""

import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from filelock import FileLock, Timeout


class Format(NamedTuple):
    name: str  # the header's "format"
    version: int  # the header's "format_version". Older ones are read too.
    noun: str  # for messages, as in "... is not a sweep checkpoint"


class Contents(NamedTuple):
    header: dict[str, Any]  # empty if not even the first line was finished
    entries: dict[int, Any]  # by line number, the header's being 1
    size: int  # the bytes that they fill. What follows is a line torn by a crash or a full disk.


class InUse(OSError):
    """Another run, in this process or another, is writing to the journal."""


def read(content: bytes, kind: Format, source: object) -> Contents:
    """A journal's whole lines. ValueError names `source`, and the line at fault."""
    *lines, last = content.split(b"\n")
    size = len(content) - len(last)
    with suppress(ValueError, RecursionError):
        json.loads(last)  # whole, but an editor dropped its newline
        lines.append(last)
        size = len(content)
    if not lines and _is_torn_header(last, kind):
        return Contents({}, {}, 0)
    header = None
    with suppress(IndexError, ValueError, RecursionError):
        header = json.loads(lines[0])
    if not isinstance(header, dict) or header.get("format") != kind.name:
        raise ValueError(f"{source} is not {kind.noun}. Choose another file name.")
    check_version(header, kind, source)
    entries: dict[int, Any] = {}
    for number, line in enumerate(lines[1:], 2):
        if not line.strip():
            continue
        try:
            entries[number] = json.loads(line)
        except (ValueError, RecursionError):
            raise damaged(source, number) from None
    return Contents(header, entries, size)


def _is_torn_header(line: bytes, kind: Format) -> bool:
    """Whether it begins as a header does, as far as it goes. A crash may pad it with zeros."""
    opening = _line({"format": kind.name}).removesuffix(b"}\n")
    return opening.startswith(line.rstrip(b"\0")[: len(opening)])


def check_version(header: dict[str, Any], kind: Format, source: object) -> None:
    version = header.get("format_version")
    if version not in range(1, kind.version + 1):
        raise ValueError(f"{source} has format version {version!r}. Upgrade puzzlewidgets.")


def damaged(source: object, number: int) -> ValueError:
    return ValueError(f"Line {number} of {source} is damaged. Mend or delete that line.")


class Journal:
    """A journal, locked and open to add to. A new one starts with `header`.

    For a file that exists, `.header` and `.entries` are what it held. It is not touched before the
    first `append`, so a caller who finds another run's header can close it unharmed.
    """

    def __init__(self, path: str | Path, kind: Format, header: dict[str, Any]) -> None:
        self.path = Path(path).expanduser().resolve()
        try:
            self._open(path, kind, header)
        except InUse:
            raise
        except OSError as error:
            raise type(error)(
                error.errno,
                f"Could not start {kind.noun} in {path}: {error.strerror or error}. "
                "Name a file that can be written, on a disk with room.",
            ) from None

    def _open(self, path: str | Path, kind: Format, header: dict[str, Any]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), 0, thread_local=False)
        with ExitStack() as held:
            try:
                held.enter_context(lock)
            except Timeout:
                raise InUse(
                    f"Another run is writing to {path}. Stop it, or choose another file name."
                ) from None
            # Held open, so that no line can reach another file that later takes this name.
            self._file = held.enter_context(self.path.open("a+b", buffering=0))
            self._file.seek(0)
            content = self._file.readall()
            self.header, self.entries, self._size = read(content, kind, path)
            self._mid_line = self._size > 0 and not content[: self._size].endswith(b"\n")
            if not self.header:
                header = {"format": kind.name, "format_version": kind.version} | header
                self.append(header)
                self.header = json.loads(_line(header))
            self._held = held.pop_all()

    def append(self, entry: Any) -> None:
        """Put a line on disk now. OSError if the disk is full, or the file was deleted or moved."""
        stat = os.fstat(self._file.fileno())
        if not (self.path.exists() and os.path.samestat(stat, self.path.stat())):
            raise FileNotFoundError(f"{self.path} was deleted, moved or replaced.")
        if stat.st_size > self._size:
            self._file.truncate(self._size)
        line = _line(entry)
        if self._mid_line:
            line = b"\n" + line
        written = 0
        while written < len(line):  # an unbuffered file may take only a part
            written += self._file.write(line[written:])
        self._size += len(line)
        self._mid_line = False

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _line(entry: Any) -> bytes:
    return json.dumps(entry, default=repr).encode() + b"\n"
