"""JSON: {"format_version": 1, "columns": [...], "puzzles": [{...}, ...]}."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.cells import Text
from puzzlewidgets.files.tables.raw_table import (
    VERSION_COLUMN,
    RawTable,
    check_shape,
    checked_types,
    is_header,
    version_for,
)
from puzzlewidgets.table.decoding import decode


def write(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> None:
    """One puzzle to a line, so that a change shows well in a diff."""
    top: dict[str, Any] = {VERSION_COLUMN: version_for(types), "columns": names}
    if types:
        top["column_types"] = types
    opening = json.dumps(top).removesuffix("}")
    puzzles = (dict(zip(names, map(_plain, row), strict=True)) for row in rows)
    lines = ",\n".join(map(json.dumps, puzzles))
    path.write_text(f'{opening}, "puzzles": [\n{lines}\n]}}\n', encoding="utf-8", newline="\n")


def _plain(value: Any) -> Any:
    infinite = isinstance(value, float) and math.isinf(value)  # JSON has no such number
    return str(value) if infinite or isinstance(value, date) else value


def read(path: Path, encoding: str | None, progress: Progress) -> RawTable:
    text, doubts = decode(path.read_bytes(), encoding)
    try:
        content = json.loads(text, object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply to be a table.") from None
    top = content if isinstance(content, dict) else {"puzzles": content}
    puzzles = top.get("puzzles")
    if not isinstance(puzzles, list):
        raise ValueError('The JSON has no "puzzles" list.')
    names: dict[str, None] = {}
    if isinstance(top.get("columns"), list):
        names = dict.fromkeys(map(str, top["columns"]))
    records = [puzzle if isinstance(puzzle, dict) else {"puzzle": puzzle} for puzzle in puzzles]
    for record in records:
        if VERSION_COLUMN in top:
            record.setdefault(VERSION_COLUMN, top[VERSION_COLUMN])
        names |= dict.fromkeys(record)
    check_shape(len(names), len(names) * len(records), sum(map(len, records)))
    if not is_header(list(names)):
        raise ValueError('No row has a "puzzle" field.')
    rows = []
    for number, record in enumerate(with_progress(records, len(records), "rows read", progress), 1):
        cells = map(record.get, names)
        rows.append((number, [Text(cell) if type(cell) is str else cell for cell in cells]))
    types = checked_types(top["column_types"]) if "column_types" in top else None
    return RawTable([Text(name) for name in names], rows, ".", types, doubts)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"The field {name!r} is given twice in one object.")
    return fields
