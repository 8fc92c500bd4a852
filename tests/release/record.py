"""Pin a release. In a checkout of it, with this folder copied in:

    uv run python -m tests.release.record COMMIT

It makes the folder COMMIT beside this file, and needs Chromium for the progress that browsers keep.
"""

import json
import sys
from pathlib import Path

import puzzlewidgets as pw
from tests.release import browser_progress, interface, seeds, stored


def one_entry_a_line(pins):
    parts = []
    for part, entries in pins.items():
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items()]
        parts.append(f'"{part}": {{\n' + ",\n".join(lines) + "\n}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def record(folder):
    folder.mkdir()
    stored.write(folder)
    pins = {
        "names": interface.names(),
        "flags": {command: interface.flags(command) for command in interface.COMMANDS},
        "outputs": {name: make() for name, make in seeds.OUTPUTS.items()},
        "stored": {
            "table": seeds.cells(stored.plain_table()),
            "scores": seeds.cells(pw.score(folder / "logs").drop(columns=["id", "log"])),
        },
        "browser": browser_progress.record(),
    }
    (folder / "pins.json").write_text(one_entry_a_line(pins), encoding="utf-8")


if __name__ == "__main__":
    record(Path(__file__).with_name(sys.argv[1]))
