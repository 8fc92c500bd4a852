"""Small files that could cost a great deal, and the time that ordinary ones take.

Usage: uv run python -m benchmarks.files [ROWS]. With 0 rows, only the costly files are measured.
"""

import json
import sys
import tempfile
from pathlib import Path

import openpyxl

from benchmarks import peers
from benchmarks.report import at_most, heading, note

ROWS = int(sys.argv[1]) if sys.argv[1:] else 10_000
SAMPLES = peers.ROOT / "tests/files/tables/samples"
BOARD = {"game": "match3", "puzzle": "RR.R"}


def far_column(path):
    book = openpyxl.Workbook()
    book.active.append(list(BOARD))
    for row in range(2, 20_002):
        for column, text in enumerate(BOARD.values(), 1):
            book.active.cell(row, column, text)
        book.active.cell(row, 16_384).number_format = "0.0"
    book.save(path)


def own_keys(path):
    path.write_text(json.dumps([BOARD | {f"k{n}": 1} for n in range(10_000)]))


def repeated_key(path):
    path.write_text("{" + "".join(f'"{n}":1,' for n in range(60_000)) + '"59999":1}')


def measure(path, **order):
    order |= {"path": str(path), "warm": str(SAMPLES / f"v1{path.suffix}")}
    return peers.on_checkout("files_peer.py", order)


def costly(folder):
    for name, suffix, make in [
        ("20,000 rows with an empty cell in column XFD", "xlsx", far_column),
        ("10,000 rows, each with a key of its own", "json", own_keys),
        ("60,000 keys, one repeated", "json", repeated_key),
    ]:
        make(path := folder / f"costly.{suffix}")
        found = measure(path)
        note(f"{name} ({path.stat().st_size // 1000} kB)", found["outcome"])
        at_most("  time", found["seconds"], 2, "s")
        at_most("  peak memory of the whole process", found["megabytes"], 200, "MB")


def ordinary(folder):
    lines = (peers.ROOT / "data/match3_sweep.csv").read_bytes().splitlines(keepends=True)
    (source := folder / "source.csv").write_bytes(b"".join(lines[: ROWS + 1]))
    for suffix in "csv", "json", "xlsx":
        for verb, order in ("save", {"source": str(source)}), ("load", {}):
            seconds = measure(folder / f"table.{suffix}", **order)["seconds"]
            note(f"{verb} {ROWS:,} rows as .{suffix}", f"{seconds:.2f} s")


if __name__ == "__main__":
    heading("Files, in processor time")
    with tempfile.TemporaryDirectory() as scratch:
        costly(Path(scratch))
        if ROWS:
            ordinary(Path(scratch))
