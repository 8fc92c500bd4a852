"""A sweep's finished batches on disk: JSON lines, after a first line that says which sweep."""

import json
from pathlib import Path
from typing import Any

from puzzlewidgets.studies.plan import Batch

FORMAT = {"format": "puzzlewidgets checkpoint", "format_version": 1}


class Checkpoint:
    def __init__(self, path: str | Path, sweep: dict[str, Any]) -> None:
        self.path = Path(path)
        self.header = json.loads(json.dumps(FORMAT | sweep, default=repr))

    def resume(self) -> list[Batch]:
        """The batches already done. A file that holds anything else is refused and left alone."""
        content = self.path.read_bytes() if self.path.exists() else b""
        if not content:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._append(self.header)
            return []
        *lines, torn = content.split(b"\n")
        self._check(lines[0] if lines else b"")
        done = [self._batch(number, line) for number, line in enumerate(lines[1:], 2)]
        if torn:  # the run was killed in the middle of a line
            with self.path.open("r+b") as file:
                file.truncate(len(content) - len(torn))
        return done

    def add(self, batch: Batch) -> None:
        self._append([batch.combination, batch.rows])

    def _append(self, value: Any) -> None:
        with self.path.open("ab") as file:
            file.write(json.dumps(value, default=repr).encode() + b"\n")

    def _check(self, line: bytes) -> None:
        try:
            stored = dict(json.loads(line))
        except (TypeError, ValueError):
            stored = {}
        if stored.get("format") != FORMAT["format"]:
            raise ValueError(f"{self.path} is not a sweep checkpoint. Choose another file name.")
        if differing := [name for name, value in self.header.items() if stored.get(name) != value]:
            raise ValueError(
                f"{self.path} is the checkpoint of another sweep: it differs in "
                f"{' and '.join(differing)}. Repeat that sweep's call, or choose another file name."
            )

    def _batch(self, number: int, line: bytes) -> Batch:
        try:
            combination, rows = json.loads(line)
            parameters = self.header["parameters"][combination]
            # JSON has no tuples, and a size is one.
            sizes = {name: tuple(v) for name, v in parameters.items() if isinstance(v, list)}
            return Batch(combination, {int(n): row and row | sizes for n, row in rows.items()}, 0)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ValueError(
                f"Line {number} of {self.path} is damaged. Delete that line to redo its boards."
            ) from None
