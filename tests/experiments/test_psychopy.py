import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3

# PsychoPy's own requirements want a screen and a sound card. These are enough to read conditions.
# Under pandas 3, it fails on any column that mixes digits and words.
PSYCHOPY = "psychopy==2026.2.5"
ITS_IMPORTS = """astunparse configobj esprima i18next json-tricks openpyxl packaging pandas<3 pillow
    psutil pyglet<2 pyyaml requests scipy six xmlschema"""


@pytest.fixture(scope="module")
def table():
    return pw.tabulate([match3.parse(text) for text in ["RR.R", "RB.R", "B.BB"]], max_moves=3)


def export(table, folder, **options):
    with pw.export_experiment(table, folder, dpi=20, **options).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_names_are_tame_and_paths_relative(table, tmp_path):
    marked = table.assign(id="../../=évil name", **{"my notes": "x", "2nd": 1, "class": 1})
    rows = export(marked, tmp_path / "study")
    assert all(name.isidentifier() for name in rows[0])
    assert {"puzzle_id", "my_notes", "puzzle_class", "status"} <= rows[0].keys()
    images = sorted(tmp_path.rglob("*.png"))
    assert images == [tmp_path / "study" / row["image"] for row in rows]
    assert rows[0]["image"] == "images/001_evil_name.png"
    assert images[0].read_bytes() != images[1].read_bytes()


def test_a_second_export_removes_only_the_pictures_of_the_first(table, tmp_path):
    export(table, tmp_path, image="picture")
    (own := tmp_path / "images/009_cross.png").write_text("mine")
    [row] = export(table.tail(1), tmp_path)
    files = {path for path in tmp_path.rglob("*") if path.is_file()}
    assert files == {own, tmp_path / row["image"], tmp_path / "conditions.csv"}


@pytest.mark.parametrize("cell", ["[pilot]", "[1, 2]", "=A1", " +cmd|x", "-2+3", "@SUM(1)"])
def test_a_cell_that_would_run_is_refused_and_nothing_changes(table, tmp_path, cell):
    export(table.head(1), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(ValueError, match=r"Row 2, column notes: .* would run") as refusal:
        export(table.assign(notes=["a", cell, "c"]), tmp_path)
    assert repr(cell) in str(refusal.value)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_the_image_column_cannot_take_a_reserved_name(table, tmp_path):
    with pytest.raises(ValueError, match="image='filename'"):
        export(table, tmp_path, image="filename")


@pytest.fixture(scope="module")
def psychopy(tmp_path_factory):
    """A function that gives a conditions file to the real PsychoPy."""
    home = tmp_path_factory.mktemp("psychopy")
    install = ["uv", "pip", "install", "-q", "--no-config", "--python", home / "env"]
    try:
        for command in (
            ["uv", "venv", "-q", "--no-project", "--python", sys.executable, home / "env"],
            [*install, "--no-deps", PSYCHOPY],
            [*install, *ITS_IMPORTS.split()],
        ):
            subprocess.run(command, check=True, capture_output=True, text=True, cwd=home)
    except (OSError, subprocess.CalledProcessError) as error:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"PsychoPy could not be installed: {getattr(error, 'stderr', error)}")

    def read(conditions):
        python = home / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
        script, answer = Path(__file__).with_name("psychopy_peer.py"), home / "answer.json"
        env = os.environ | {"HOME": str(home), "APPDATA": str(home)}
        subprocess.run([python, "-I", script, conditions, answer], check=True, env=env)
        return json.loads(answer.read_text(encoding="utf-8"))

    return read


@pytest.mark.slow
def test_psychopy_gets_plain_values_and_free_names(table, tmp_path, psychopy):
    keys = {"answer": ["+", "-", "é"], "digit": ["1", "2", "007"], "signed": [-1.5, 2.0, 3.0]}
    marked = table.assign(**keys, pos=[[0, 1]] * 3, filename="a", level=1, colors=2)
    assert [row["digit"] for row in export(marked, tmp_path)] == keys["digit"]
    found = psychopy(tmp_path / "conditions.csv")
    columns = {name: [row[name] for row in found["rows"]] for name in found["rows"][0]}
    assert columns["answer"] == keys["answer"]
    assert (columns["digit"], columns["signed"]) == ([1, 2, 7], keys["signed"])
    assert (columns["pos"], columns["puzzle"]) == ([[0, 1]] * 3, list(table["puzzle"]))
    assert {"puzzle_filename", "puzzle_level", "puzzle_colors"} <= columns.keys()
    assert all((tmp_path / image).is_file() for image in columns["image"])

    taken = set(found["taken"])
    assert {"filename", "level", "colors", "win"} <= taken
    clashing = table.head(1).reindex(columns=["game", "puzzle", *taken])
    assert taken.isdisjoint(export(clashing, tmp_path)[0])
