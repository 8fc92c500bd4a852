import json
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Result, Status, game_of
from puzzlewidgets.core.frames import solution_frames
from puzzlewidgets.drawing.scene_json import frame_json

BOARD = match3.parse(".RR/.BB/.BR")
STARTS = {
    "match3": lambda: BOARD,
    "blockgrid": lambda: blockgrid.generate(seed=1),
    "kanoodle": lambda: kanoodle.shake(seed=1, pieces=0),
    "pyramid": lambda: kanoodle.PYRAMID,
}


def saved(folder, thing, **options):
    pw.save(thing, folder / "solution.html", **{"mode": "solution"} | options)
    return (folder / "solution.html").read_text(encoding="utf-8")


def data_in(page):
    return json.loads(re.search('id="solution">(.*)</script>', page)[1])


@pytest.mark.parametrize("game", STARTS)
def test_a_small_file_holds_every_frame_of_the_stepper(tmp_path, game):
    start = STARTS[game]()
    result = game_of(start).solve(start)
    page = saved(tmp_path, result)
    shown = {}
    for change, frame in zip(data_in(page)["changes"], solution_frames(result), strict=True):
        shown |= change
        assert shown == json.loads(json.dumps(frame_json(frame)))
    assert len(page.encode()) < 80_000


def test_a_position_is_solved_first(tmp_path):
    assert saved(tmp_path, BOARD) == saved(tmp_path, match3.solve(BOARD))


def test_a_game_with_no_rules_js_is_pointed_to_this_mode(tmp_path):
    @dataclass(frozen=True, slots=True, repr=False)
    class Mine(match3.Board):
        pass

    board = Mine(match3.parse("G.G.G").stacks, 1)
    with pytest.raises(ValueError, match='mode="solution"'):
        pw.save(board, tmp_path / "task.html")
    assert data_in(saved(tmp_path, board))["verdict"] == "Solved in 2 moves"


def test_a_result_past_its_move_limit_says_so(tmp_path):
    data = data_in(saved(tmp_path, match3.solve(match3.parse("G.G.G"), max_moves=1)))
    assert data["verdict"] == "Impossible within 1 move"
    assert len(data["changes"]) == 1


def test_an_experiment_is_the_default(tmp_path):
    pw.save(BOARD, tmp_path / "task.html")
    default = (tmp_path / "task.html").read_text(encoding="utf-8")
    assert saved(tmp_path, BOARD, mode="experiment") == default


@pytest.mark.parametrize(
    ("thing", "options", "words"),
    [
        (Result(Status.UNKNOWN, BOARD, reason="Time ran out."), {}, "not finish. Time ran out"),
        ([BOARD], {}, "shows one solution.* not a list"),
        (BOARD, {"undo": False}, "mode=\"solution\" has no option 'undo'. It has title"),
        (BOARD, {"title": 3}, "title must be text"),
        (BOARD, {"mode": "stepper"}, 'mode must be "experiment", "game" or "solution"'),
        (BOARD, {"mode": None}, 'mode must be "experiment", "game" or "solution"'),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(tmp_path, thing, options, words):
    with pytest.raises((TypeError, ValueError), match=words) as raised:
        saved(tmp_path, thing, **options)
    assert "\n" not in str(raised.value)
    assert not list(tmp_path.iterdir())


def test_a_table_is_refused(tmp_path):
    with pytest.raises(TypeError, match="not a table"):
        saved(tmp_path, pw.tabulate([BOARD]))


def test_only_a_page_has_a_mode(tmp_path):
    with pytest.raises(TypeError, match=r"A \.gif file has no option 'mode'"):
        pw.save(BOARD, tmp_path / "a.gif", mode="solution")


def test_it_loads_no_large_library_and_no_feature(tmp_path):
    code = """import sys, puzzlewidgets as pw
pw.save(pw.match3.parse("R.R.R"), "a.html", mode="solution")
large = {"pandas", "matplotlib", "ipywidgets", "puzzlewidgets.experiments"}
assert not large & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
