"""Find the logs in a text, as it comes back from a participant or a server.

A log is a header and then its events, each a JSON object. Several may follow each other, with words
around them. One may also be a string within other JSON or in a cell of a CSV file, as jsPsych and
survey tools store it.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlewidgets.experiments.log import LOG, LogEntry

EVENT_KEYS = {"participant", "time", "trial", "id", "puzzle", "event", "ms"}
JSON_START = re.compile(r'\{|"\{\\"')  # an object, or a string that holds one
END_OF_WORDS = re.compile(rf"\n|{JSON_START.pattern}")
END_OF_DAMAGE = re.compile(r'\n|\{ ?"format"|"\{\\"')  # the next line, or the next log
CSV_CELL = re.compile(r'"((?:[^"]+|"")*+)"')
# Between events, as joined files, JSON lists and quoted mail have it.
PADDING = " \t\n\0\xa0\ufeff,>"


class Part(NamedTuple):
    """A JSON value in a text, or the words between two."""

    line: int
    text: str
    value: Any = None


@dataclass
class FoundLog:
    source: str  # the file, for messages
    header_line: int
    header: dict[str, Any]
    events: list[tuple[int, LogEntry]] = field(default_factory=list)  # each with its line number
    cut_line: int | None = None  # a last line that is not whole
    damage: Part | None = None  # what is no event, but has events after it

    def begins(self, other: "FoundLog") -> bool:
        """Whether `other` is this log again, perhaps continued. A cut line cannot be compared."""
        if self.cut_line or self.header != other.header:
            return False
        own = [event for _, event in self.events]
        return own == [event for _, event in other.events[: len(own)]]


def logs_in(text: str, source: str) -> tuple[list[FoundLog], list[int]]:
    """The logs, and the lines of any events that come before every header."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if f'""{LOG.name}' in text:  # CSV doubles each quote
        return _logs_in_cells(text, source), []

    logs: list[FoundLog] = []
    inner_logs: list[FoundLog] = []
    orphans: list[int] = []
    gap: list[Part] = []  # what has come since the last header or event
    for part in _parts(text):
        if _is_header(part.value):
            _note_a_cut_end(logs, gap)
            logs.append(FoundLog(source, part.line, part.value))
            gap = []
        elif not _is_event(part.value):
            inner_logs += _logs_in_value(part.value, f"{source} (within line {part.line})")
            gap.append(part)
        elif logs:
            log = _log_of(part.value, logs)
            log.events.append((part.line, part.value))
            if gap and not log.damage:
                log.damage = gap[0]
            gap = []
        else:
            orphans.append(part.line)
    _note_a_cut_end(logs, gap)
    return logs + inner_logs, orphans


def _parts(text: str) -> Iterator[Part]:
    decoder = json.JSONDecoder()
    start = 0
    line = 1
    while start < len(text):
        value = None
        if text[start] == "\n":
            end = start + 1
        elif JSON_START.match(text, start):
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError):
                end = _find(END_OF_DAMAGE, text, start + 1)
        else:
            end = _find(END_OF_WORDS, text, start)
        written = text[start:end]
        if written.strip(PADDING):
            yield Part(line, written, value)
        start = end
        line += written.count("\n")


def _find(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.search(text, start)
    return match.start() if match else len(text)


def _is_header(value: Any) -> bool:
    # A saved page names the format too, with nothing but its version.
    return isinstance(value, dict) and value.get("format") == LOG.name and len(value) > 2


def _is_event(value: Any) -> bool:
    """Most of an event's keys will do, so that replaying it can say which one is missing."""
    return isinstance(value, dict) and len(EVENT_KEYS & value.keys()) >= 5


def _log_of(event: LogEntry, logs: list[FoundLog]) -> FoundLog:
    """A server may write several people's events to one file, as they come."""
    for log in reversed(logs):
        if log.header.get("participant") == event.get("participant"):
            return log
    return logs[-1]


def _note_a_cut_end(logs: list[FoundLog], gap: list[Part]) -> None:
    """Words after a log are a signature, unless they look like a piece of an event."""
    for part in gap:
        if logs and part.value is None and ("{" in part.text or '"event"' in part.text):
            logs[-1].cut_line = part.line
            return


def _logs_in_value(value: Any, source: str) -> list[FoundLog]:
    if isinstance(value, str) and LOG.name in value:
        return _inner_logs(value, source)
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return []
    if any(map(_is_header, value)):  # a log whose lines were parsed, and kept as a list
        return _inner_logs("\n".join(map(json.dumps, value)), source)
    return [log for item in value for log in _logs_in_value(item, source)]


def _logs_in_cells(text: str, source: str) -> list[FoundLog]:
    logs = []
    for cell in CSV_CELL.finditer(text):
        if LOG.name in cell[1]:
            line = text.count("\n", 0, cell.start()) + 1
            logs += _inner_logs(cell[1].replace('""', '"'), f"{source} (within line {line})")
    return logs


def _inner_logs(text: str, source: str) -> list[FoundLog]:
    logs, _orphans = logs_in(text, source)
    return logs
