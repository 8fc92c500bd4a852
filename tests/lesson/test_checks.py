import math
import re
import threading
import traceback
from collections import deque

import IPython.display
import nbformat
import pytest

from puzzlewidgets import lesson, match3
from puzzlewidgets.core import readable, search, state_graph
from puzzlewidgets.lesson import boards, marking, student_code, student_errors
from puzzlewidgets.match3 import bound
from tests.lesson import bank
from tests.lesson.course import ANSWERS, SECOND, edited, function, named
from tests.lesson.verdicts import CHECKS, verdict

pytestmark = pytest.mark.usefixtures("unhurried")


def numbered(answers, quick=math.inf):
    """Every exercise's answers. Those after the first `quick` of each are slow tests."""
    return [
        pytest.param(name, answer, id=f"{name}-{i}", marks=() if i < quick else pytest.mark.slow)
        for name in CHECKS
        for i, answer in enumerate(answers[name])
    ]


@pytest.mark.parametrize(("name", "code"), numbered(bank.RIGHT, quick=3))
def test_a_right_answer_passes(name, code):
    assert verdict(name, code, strict=True).startswith("✓")


@pytest.mark.parametrize(("name", "answer"), numbered(bank.WRONG))
def test_a_wrong_answer_gets_its_advice_and_leaves_nothing_running(name, answer):
    threads = set(threading.enumerate())
    text = verdict(name, answer[0])
    assert text.startswith("✗")
    assert answer[1] in text
    for thread in set(threading.enumerate()) - threads:
        thread.join(60)
        assert not thread.is_alive()


@pytest.mark.parametrize("name", CHECKS)
def test_a_blank_waits_or_if_strict_raises(name):
    for blank in "lambda *_: ...", f"def {name}(*_): raise NotImplementedError()":
        assert verdict(name, blank).startswith("Not answered")
        with pytest.raises(AssertionError, match="Not answered"):
            verdict(name, blank, strict=True)


@pytest.mark.parametrize("name", CHECKS)
def test_a_failure_shows_none_of_the_working(name):
    with pytest.raises(AssertionError) as caught:
        verdict(name, "lambda *_: []", strict=True)
    shown = "".join(traceback.format_exception(caught.value))
    assert "During handling" not in shown
    assert ".play(" not in shown
    assert "-right" not in shown


def test_a_call_that_never_returns_is_left_behind(monkeypatch):
    monkeypatch.setattr(student_code, "PATIENCE", 0.2)
    assert "waits for something" in verdict("bfs", bank.BLOCKING)


def test_slow_code_meets_the_time_limit(monkeypatch):
    monkeypatch.setattr(marking, "TIME_LIMIT", 0.1)
    dozing = "import time\ndef bfs(board):\n    while True: time.sleep(0.01)"
    assert "time limit" in verdict("bfs", dozing)


def test_a_seed_gives_a_student_boards_of_their_own():
    def first(seed):
        return verdict("bfs", "lambda board: []", seed=seed)

    assert first("ada") == first("ada")
    assert len({first(f"student {n}") for n in range(8)}) >= 6


@pytest.mark.parametrize(
    "name", ["neighbors", "next_layer", "count_lines", "bfs", "bound", "astar"]
)
def test_other_boards_give_the_same_verdicts(name):
    assert verdict(name, ANSWERS[name], seed=17, borrow=False).startswith("✓")
    assert verdict(name, bank.WRONG[name][0][0], seed=17).startswith("✗")


def test_the_librarys_own_search_can_be_ruled_out():
    borrowed = "lambda board: pw.readable_solve(board).moves or None"
    assert verdict("bfs", borrowed).startswith("✓")
    assert "your own code" in verdict("bfs", borrowed, borrow=False)
    assert "your own code" in verdict("bound", "lambda b: b.lower_bound()", borrow=False)


def test_a_bound_meets_thousands_of_varied_boards():
    fewest = boards.varied(None)
    assert len(fewest) >= 3000
    assert len({board.size for board in fewest}) > 30
    assert all(match3.solve(board).fewest == fewest[board] for board in list(fewest)[::20])


def test_a_notebook_shows_the_failing_board(monkeypatch):
    shown = []
    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": True}))
    monkeypatch.setattr(IPython.display, "display", shown.append)
    verdict("bfs", ANSWERS["bfs"])
    verdict("bfs", "lambda board: ...")
    assert not shown
    verdict("bfs", edited("bfs", "popleft()", "pop()"))
    [picture] = shown
    png, _ = picture._repr_png_()
    assert png.startswith(b"\x89PNG")
    assert picture._repr_svg_().startswith("<svg")


def test_the_contest_ranks_safe_entries_and_says_why_others_are_out():
    def double(tiles):
        return 2 * named("slides")(tiles)

    def blank(_):
        return ...

    entries = [named("misplaced"), double, named("mine"), blank, named("slides")]
    table = lesson.contest([named("Tiles")("43625817.")], *entries)
    assert table["rank"].dropna().to_dict() == {"mine": 1, "slides": 2, "misplaced": 3}
    assert "overshoots" in table.loc["double", "note"]
    assert "Not answered" in table.loc["blank", "note"]
    for shown in repr(table), table._repr_html_():
        assert table.loc["double", "note"] in shown
        assert "NA" not in shown


@pytest.mark.slow
def test_the_lessons_contest_catches_two_moves_for_every_crossed_pair():
    cell = next(c.source for c in nbformat.read(SECOND, 4).cells if "lesson.contest" in c.source)
    known = function("known", re.search("known = .*", cell)[0])
    for tiles, moves in known.items():
        assert len(named("astar")(tiles, named("mine"))) == moves
    pairs = function("mine", edited("mine", "((crossed + 1) // 2)", "crossed"))
    table = lesson.contest([named("Tiles")("43625817.")], named("mine"), pairs, known=known)
    assert ["overshoots" in note for note in table["note"]] == [False, True]


def test_advice_neither_blames_the_order_of_what_are_no_moves_nor_cuts_a_word():
    text = verdict("bfs", edited("bfs", "[*path, move]", "[*path, str(move)]"))
    assert "is not a move" in text
    assert "backwards" not in text
    assert "'word', …" in verdict("neighbors", "lambda b: ['word'] * 50")


def test_each_function_that_may_not_be_borrowed_exists():
    homes = [match3, match3.Board, bound, readable, search, state_graph]
    functions = [getattr(home, name, None) for home in homes for name in marking.SOLVERS]
    assert {found.__name__ for found in functions if found} == marking.SOLVERS


def test_each_name_that_advice_on_an_error_looks_for_exists():
    names = {*student_errors._METHODS, *(slip.uses for slip in student_errors._SLIPS if slip.uses)}
    assert names <= {*dir(match3.Board), *dir(deque)}
