import re

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.experiments.log_names import log_path
from puzzlewidgets.play.simulate import simulate

BOARD = match3.parse("G.G.G")
NAMES = ["राम", "रीम", "रोम", "a b", "a_b", "a/b", "a.b", "..", "😀", "😁", "CON", "nul", "com1"]
NAMES += ["語" * 99 + "a", "語" * 99 + "b", "x" * 100]


def test_every_name_gets_a_file_of_its_own_that_any_system_allows(tmp_path):
    planned = [log_path(tmp_path, name) for name in NAMES]
    assert len(set(planned)) == len(NAMES)
    for path in planned:
        assert path.parent == tmp_path
        assert len(f".{path.name}.lock".encode()) <= 255
        assert not re.search(r'(?i)^(con|nul|com1)\.|[<>:"/\\|?*]', path.name)
    for _ in range(2):
        assert [simulate(BOARD, participant=name, log=tmp_path) for name in NAMES] == planned
    assert sorted(pw.score(tmp_path)["participant"]) == sorted(NAMES)


@pytest.mark.parametrize("name", ["p01", "Zoë", "a_b-c", "राम", "CONNOR"])
def test_a_name_that_suits_a_file_is_the_files_name(tmp_path, name):
    assert log_path(tmp_path, name).name == f"{name}.jsonl"


def test_a_log_under_an_earlier_name_is_its_owners_alone(tmp_path):
    earlier = simulate(BOARD, participant="a b", log=tmp_path / "a_b.jsonl")
    assert log_path(tmp_path, "a b") == earlier
    other = simulate(BOARD, participant="a_b", log=tmp_path)
    assert sorted(pw.score(tmp_path)["participant"]) == ["a b", "a_b"]
    earlier.unlink()
    assert log_path(tmp_path, "a_b") == other
