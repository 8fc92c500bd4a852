import json
import re
from dataclasses import dataclass

import pytest
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import game_of

SIXTY = {
    "match3": lambda seed: match3.random_board(seed=seed, blocks=40, colors=8, size=(12, 12)),
    "blockgrid": lambda seed: blockgrid.generate(seed=seed, pieces=9, size=(10, 10)),
    "kanoodle": lambda seed: kanoodle.shake(seed=seed, pieces=1),
    "pyramid": lambda seed: kanoodle.shake(seed=seed, pieces=1, outline="pyramid"),
}
ONE = {
    "match3": lambda: match3.generate(seed=1, min_moves=3, max_moves=3),
    "blockgrid": lambda: blockgrid.generate(seed=1),
    "kanoodle": lambda: kanoodle.generate(seed=1, pieces_left=4),
}


def saved(folder, puzzles, **options):
    pw.save(puzzles, folder / "task.html", **options)
    return (folder / "task.html").read_text(encoding="utf-8")


def task_in(page):
    return json.loads(re.search('id="task">(.*)</script>', page)[1])


@pytest.mark.parametrize("game", SIXTY)
def test_sixty_puzzles_take_under_300_kb(tmp_path, game):
    text = saved(tmp_path, map(SIXTY[game], range(60)), lengths=False, practice=False)
    assert len(text.encode()) < 300_000


def test_sixty_puzzles_with_their_answers_take_under_300_kb(tmp_path, pytestconfig):
    forms = pw.load(pytestconfig.rootpath / "data/match3_forms.csv")
    assert len(forms) == 60
    assert len(saved(tmp_path, forms, answers=True).encode()) < 300_000


@pytest.mark.parametrize("game", ONE)
def test_only_answers_puts_a_solution_in_the_file(tmp_path, game):
    start = ONE[game]()
    result = game_of(start).solve(start)
    table = pw.tabulate([start]).assign(seed=987_654_321)
    secrets = [*map(str, result.moves), *map(str, result.positions[1:-1]), "987654321"]
    without = saved(tmp_path, table, practice=True)
    assert [secret for secret in secrets if secret in without] == []
    assert all(str(move) in saved(tmp_path, table, answers=True) for move in result.moves)


def test_the_page_is_the_same_whatever_solution_a_table_holds(tmp_path):
    table = pw.tabulate([match3.parse("G.G.G")])
    pages = {
        saved(tmp_path, table.assign(solution=line))
        for line in ("r0c0-right r0c4-left", "r0c4-left r0c0-right")
    }
    assert len(pages) == 1


def test_a_result_keeps_its_limit(tmp_path):
    text = saved(tmp_path, match3.solve(match3.parse("G.G.G"), max_moves=3))
    assert task_in(text)["puzzles"][0]["trial"]["max_moves"] == 3


def test_a_subclass_has_no_rules_js_and_is_refused(tmp_path):
    @dataclass(frozen=True, slots=True, repr=False)
    class Mine(match3.Board):
        pass

    before = saved(tmp_path, board := match3.parse("G.G.G"))
    with pytest.raises(ValueError, match=r"needs a rules\.js for 'match3' beside .* defines Mine"):
        saved(tmp_path, [board, Mine(board.stacks, 1)])
    assert (tmp_path / "task.html").read_text(encoding="utf-8") == before


@pytest.mark.parametrize("options", [{}, {"lengths": False}, {"max_moves": 2}, {"max_moves": 1}])
@pytest.mark.parametrize("tabulated", [True, False])
def test_paper_and_screen_set_the_same_task(tmp_path, options, tabulated):
    puzzles = [match3.parse("G.G.G")]
    puzzles = pw.tabulate(puzzles, max_moves=5) if tabulated else puzzles
    (words,) = task_in(saved(tmp_path, puzzles, **options))["words"]["trials"]
    pw.save(puzzles, tmp_path / "sheet.pdf", handout=True, **options)
    printed = " ".join(PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text().split())
    assert words["text"] in printed
    assert words["rules"] in printed
