"""JSON: {"format_version": 1, "columns": [...], "puzzles": [{...}, ...]}."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from puzzlewidgets.files.csv_format import decode
from puzzlewidgets.files.sheet import FORMAT_VERSION, VERSION_COLUMN, Sheet, is_header
from puzzlewidgets.files.values import Text


def write(path: Path, header: list[str], rows: Iterable[list[Any]]) -> None:
    """One puzzle to a line, so that a change shows well in a diff."""
    names = [name for name in header if name != VERSION_COLUMN]  # the last column, here said once
    lines = (json.dumps(dict(zip(names, map(_finite, row), strict=False))) for row in rows)
    top = f'{{"{VERSION_COLUMN}": {FORMAT_VERSION}, "columns": {json.dumps(names)}, "puzzles": ['
    path.write_text("\n".join([top, ",\n".join(lines), "]}\n"]), encoding="utf-8", newline="\n")


def _finite(value: Any) -> Any:
    if isinstance(value, float) and math.isinf(value):
        raise ValueError("JSON cannot hold an infinite number. Save as .csv instead.")
    return value


def read(path: Path) -> Sheet | None:
    try:
        content = json.loads(decode(path.read_bytes()), object_pairs_hook=_no_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply to be a table.") from None
    top = content if isinstance(content, dict) else {"puzzles": content}
    puzzles, columns = top.get("puzzles"), top.get("columns")
    if not isinstance(puzzles, list):
        raise ValueError('The JSON has no "puzzles" list.')
    names = dict.fromkeys(map(str, columns if isinstance(columns, list) else ()))
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, dict):
            raise ValueError(f"Row {number} is not an object with a field for each column.")
        puzzle.setdefault(VERSION_COLUMN, top.get(VERSION_COLUMN))
        names |= dict.fromkeys(puzzle)
    lines = [(n, [_cell(p.get(name)) for name in names]) for n, p in enumerate(puzzles, 1)]
    return Sheet([Text(name) for name in names], lines) if is_header(list(names)) else None


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"The field {max(names, key=names.count)!r} is given twice in one object.")
    return fields


def _cell(value: Any) -> Any:
    return Text(value) if isinstance(value, str) else value
