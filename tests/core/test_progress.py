"""`progress` means the same in every call that takes it."""

from functools import cache, partial

import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import progress
from puzzlewidgets.play.simulate import simulate

BOARD = match3.parse("R...R...R")


@cache
def table():
    return pw.tabulate([match3.generate(seed=seed) for seed in range(3)], progress=False)


def load(**options):
    pw.save(table(), "a.csv", progress=False)
    pw.load("a.csv", **options)


def score(**options):
    pw.score(simulate(table(), participant="p", log="logs"), **options)


SEARCHES = {
    "solve": partial(match3.solve, BOARD),
    "grade": partial(match3.grade, BOARD),
    "generate": partial(match3.generate, seed=0),
    "census": partial(match3.census, blocks=6, colors=2, size=(3, 4)),
    "readable_solve": partial(pw.readable_solve, BOARD),
    "kanoodle.count": partial(kanoodle.count, kanoodle.shake(pieces=1, seed=0)),
    "blockgrid.solve": partial(blockgrid.solve, blockgrid.chapters()[5][0]),
    "sweep": partial(pw.sweep, match3, samples=20, workers=1),
    "build_set": partial(pw.build_set, match3, {3: 2}),
    "tabulate": lambda **options: pw.tabulate([BOARD] * 3, **options),
    "verify": lambda **options: pw.verify(table(), **options),
    "retest": lambda **options: pw.retest(table(), vertical=True, **options),
    "score": score,
}
FILES = {
    "load": load,
    "save": lambda **options: pw.save(table(), "a.xlsx", **options),
    "save positions": partial(pw.save, [BOARD], "a.csv"),
    "export positions": partial(pw.export_experiment, [BOARD], "x"),
    "save a PDF": lambda **options: pw.save(table().head(1), "a.pdf", **options),
    "export_experiment": lambda **options: pw.export_experiment(table().head(1), "x", **options),
}
CALLS = SEARCHES | FILES


@pytest.fixture(autouse=True)
def every_bar_is_due(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)


@pytest.fixture
def bars(monkeypatch):
    """The bars that were opened, other than those of the simulated participant's own set-up."""
    import tqdm.auto

    opened = []

    class Bar(tqdm.auto.tqdm):
        def __init__(self, **options):
            super().__init__(**options)
            opened.append(options["unit"])

    monkeypatch.setattr(tqdm.auto, "tqdm", Bar)
    monkeypatch.setattr("puzzlewidgets.experiments.protocol.with_progress", lambda rows, *_: rows)
    return opened


@pytest.mark.parametrize("name", CALLS)
def test_true_shows_a_bar_and_ends_its_line(name, bars, capsys):
    CALLS[name](progress=True)
    assert bars
    assert capsys.readouterr().err.endswith("\n")


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("off", [False, None])
def test_false_and_none_show_nothing(name, off, bars):
    CALLS[name](progress=off)
    assert bars == []


@pytest.mark.parametrize("name", CALLS)
def test_a_function_hears_the_work_done_in_place_of_a_bar(name, bars):
    heard = []
    CALLS[name](progress=heard.append)
    assert bars == []
    assert {type(count) for count in heard} == {int}
    if name in SEARCHES:
        assert heard == sorted(heard)


def test_a_sweep_counts_the_positions_of_all_its_workers():
    heard = []
    swept = pw.sweep(match3, samples=20, workers=2, progress=heard.append)
    assert heard[-1] == swept["expanded"].sum() > 0


def test_the_searches_of_one_call_add_up():
    heard = []
    reporter = progress.Reporter(heard.append, 2, "puzzles")
    for expanded in 0, 5, 9, 0, 4:
        reporter.for_searches(expanded)
    assert heard == [0, 5, 9, 9, 13]
