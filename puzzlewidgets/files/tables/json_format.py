"""JSON: {"format_version": 1, "columns": [...], "puzzles": [{...}, ...]}."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from puzzlewidgets.core.progress import Progress, with_progress
from puzzlewidgets.files.tables.raw_table import (
    VERSION_COLUMN,
    RawTable,
    check_shape,
    checked_types,
    is_header,
    version_for,
)
from puzzlewidgets.files.tables.values import Text
from puzzlewidgets.table.decoding import decode


def write(
    path: Path, names: list[str], rows: Iterable[Sequence[Any]], types: dict[str, str] | None
) -> None:
    """One puzzle to a line, so that a change shows well in a diff."""
    top = {VERSION_COLUMN: version_for(types), "columns": names}
    opening = json.dumps(top | ({"column_types": types} if types else {})).removesuffix("}")
    lines = ",\n".join(json.dumps(dict(zip(names, map(_plain, row), strict=True))) for row in rows)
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
    puzzles, columns = top.get("puzzles"), top.get("columns")
    if not isinstance(puzzles, list):
        raise ValueError('The JSON has no "puzzles" list.')
    names = dict.fromkeys(map(str, columns if isinstance(columns, list) else ()))
    rows = [puzzle if isinstance(puzzle, dict) else {"puzzle": puzzle} for puzzle in puzzles]
    for row in rows:
        if VERSION_COLUMN in top:
            row.setdefault(VERSION_COLUMN, top[VERSION_COLUMN])
        names |= dict.fromkeys(row)
    check_shape(len(names), len(names) * len(rows), sum(map(len, rows)))
    if not is_header(list(names)):
        raise ValueError('No row has a "puzzle" field.')
    numbered = enumerate(with_progress(rows, len(rows), "rows read", progress), 1)
    lines = [
        (n, [Text(x) if type(x) is str else x for x in map(r.get, names)]) for n, r in numbered
    ]
    types = checked_types(top["column_types"]) if "column_types" in top else None
    return RawTable([Text(name) for name in names], lines, ".", types, doubts)


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"The field {name!r} is given twice in one object.")
    return fields
