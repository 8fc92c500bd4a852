"""Programs, seeds and files from every release keep working."""

import json
import shutil
from enum import EnumType
from pathlib import Path

import pandas as pd
import pytest

import puzzlewidgets as pw
from tests.release import interface, seeds, stored

RELEASES = {
    path.parent: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).parent.glob("*/pins.json"))
}
WITH_FILES = [folder for folder, pins in RELEASES.items() if "stored" in pins]
OPEN = ("VAR_POSITIONAL", "VAR_KEYWORD")


def each(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


def without_new_grades(table, pinned):
    """A table may gain grades, after the columns that it had."""
    if "game" not in pinned["columns"]:
        return table
    grades = pw.core.game_of(pinned["data"][0][pinned["columns"].index("game")]).measures
    kept = [i for i, c in enumerate(table["columns"]) if c in pinned["columns"] or c not in grades]
    return {
        "columns": [table["columns"][i] for i in kept],
        "data": [[row[i] for i in kept] for row in table["data"]],
    }


@pytest.mark.parametrize("name", sorted({n for pins in RELEASES.values() for n in pins["outputs"]}))
def test_a_seed_gives_what_it_gave(name):
    now = seeds.OUTPUTS[name]()
    for pins in RELEASES.values():
        pinned = pins["outputs"].get(name)
        if isinstance(pinned, dict):
            assert without_new_grades(now, pinned) == pinned
        elif pinned is not None:
            assert now == pinned


def broken(path, pinned):
    """How a call that the release took would now fail or mean something else."""
    try:
        thing = interface.imported(path)
    except (AttributeError, ImportError):
        yield "is gone"
        return
    if not pinned or isinstance(thing, EnumType):  # whose call is Python's, and varies with it
        return
    now = interface.arguments(thing)
    for place, (name, kind, default) in enumerate(pinned):
        same = [a for a in now if (a[1] == kind if kind in OPEN else a[0] == name)]
        if not same:
            yield f"lost {name}"
        elif kind == "POSITIONAL_OR_KEYWORD" and now[place][:2] != [name, kind]:
            yield f"moved {name}"
        elif default is not None and same[0][2] != default:
            yield f"changed the default of {name}"
    known = {name for name, _, _ in pinned}
    yield from (f"needs {a[0]}" for a in now if a[0] not in known and not a[2] and a[1] not in OPEN)


@each(RELEASES)
def test_every_public_name_takes_the_arguments_that_it_took(release):
    names = RELEASES[release]["names"]
    assert [f"{path} {fault}" for path in names for fault in broken(path, names[path])] == []


@each(WITH_FILES)
def test_every_command_has_the_flags_that_it_had(release):
    for command, flags in RELEASES[release]["flags"].items():
        assert set(flags) <= set(interface.flags(command)), command


@each(RELEASES)
def test_a_half_finished_checkpoint_resumes(release, tmp_path):
    path = Path(shutil.copy(release / "half_finished.jsonl", tmp_path))
    pinned = RELEASES[release]["outputs"]["match3 sweep"]
    assert 0 < path.read_bytes().count(b'"puzzle"') < len(pinned["data"])
    assert seeds.sweep(pw.match3, **seeds.HALF_FINISHED, checkpoint=path) == pinned


@each(RELEASES)
def test_the_checkpoints_rows_are_read_and_not_made_again(release, tmp_path):
    content = (release / "half_finished.jsonl").read_bytes()
    path = tmp_path / "marked.jsonl"
    path.write_bytes(content.replace(b'"expanded": ', b'"expanded": -1', 1))
    table = pw.sweep(pw.match3, **seeds.HALF_FINISHED, **seeds.QUIET, checkpoint=path)
    assert (table["expanded"] < 0).sum() == 1


@each(WITH_FILES)
@pytest.mark.parametrize("ending", stored.ENDINGS)
def test_tables_open_whole(release, ending):
    plain = pw.load(release / f"plain.{ending}")
    assert seeds.cells(plain) == RELEASES[release]["stored"]["table"]
    assert pw.verify(plain) == []
    expected = plain.assign(**stored.own_columns())
    pd.testing.assert_frame_equal(pw.load(release / f"own_columns.{ending}"), expected)


@each(WITH_FILES)
def test_logs_score_as_they_did(release):
    scores = pw.score(release / "logs").drop(columns=["id", "log"])
    assert seeds.cells(scores) == RELEASES[release]["stored"]["scores"]


@each(WITH_FILES)
@pytest.mark.parametrize("participant", stored.PARTICIPANTS)
def test_a_half_finished_log_resumes_under_its_name(release, participant, tmp_path, monkeypatch):
    folder = shutil.copytree(release / "logs", tmp_path / "logs")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    experiment = pw.Experiment(stored.form(), participant=participant, log=folder, **stored.TASK)
    replies = []
    monkeypatch.setattr(experiment, "send", replies.append)
    for ask, details in ("open", {}), ("act", {"trial": 2, "event": "give up", "ms": 99}):
        message = {"ask": ask, "details": details, "view": "a", "number": 1}
        experiment._handle_custom_msg(message, [])
    experiment.close()
    assert replies[0]["answer"]["done"] == 1
    assert experiment.path.read_bytes().startswith(before[experiment.path])
    assert list(pw.score(experiment.path)["outcome"]) == ["solved", "gave up"]
