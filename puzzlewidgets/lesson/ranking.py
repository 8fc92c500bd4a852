"""Rank a contest's entries, and show them where there is no pandas."""

import html
from dataclasses import dataclass
from typing import NamedTuple


class Entry(NamedTuple):
    """A row of the table. An entry with a fault has no rank and no count."""

    heuristic: str
    rank: int | None = None
    expanded: int | None = None
    note: str = ""


def ranked(entries: list[Entry]) -> list[Entry]:
    """The entries with their ranks, best first. Equal counts share a rank, and faults come last."""
    counts = sorted(entry.expanded for entry in entries if entry.expanded is not None)
    sound = []
    faulty = []
    for entry in entries:
        if entry.expanded is None:
            faulty.append(entry)
        else:
            sound.append(entry._replace(rank=1 + counts.index(entry.expanded)))
    sound.sort(key=lambda entry: entry.rank or 0)
    return sound + faulty


@dataclass(frozen=True)
class PlainStandings:
    """A contest's `rows`, which show as a table."""

    rows: list[Entry]

    def __repr__(self) -> str:
        table = [list(Entry._fields), *self._cells()]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = _html_row("th", list(Entry._fields))
        body = "".join(_html_row("td", row) for row in self._cells())
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"

    def _cells(self) -> list[list[str]]:
        return [["" if value is None else str(value) for value in row] for row in self.rows]


def _html_row(tag: str, cells: list[str]) -> str:
    written = "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells)
    return f"<tr>{written}</tr>"
