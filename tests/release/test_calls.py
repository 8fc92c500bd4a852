"""Calls of 218f3b1 that no signature shows: options behind `**`, and the command's flags."""

import threading

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.play.simulate import simulate
from puzzlewidgets.widgets.app import App
from tests.release.interface import run_command

BOARD = match3.parse("G.G.G")
LIMITS = {"time_limit": 30, "memory_limit": 10**8, "cancel": threading.Event(), "progress": id}
TASK = {"title": "T", "instructions": "Play.", "practice": False, "trial_seconds": 60}
TASK |= {"max_moves": 4, "lengths": False, "undo": False, "shuffle": True, "seed": 1}
SHEET = {"title": "T", "answers": False, "handout": True, "lengths": False, "instructions": "Play."}
SHEET |= {"max_moves": 4, "per_page": 2, "paper": "letter", "colors": {"green": "#00aa00"}}
SHEET |= {"time_limit": 5, "progress": False, "key": "key.pdf"}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("name", "options", "opening"),
    [
        ("a.pdf", SHEET, b"%PDF"),
        ("a.gif", {"seconds": 0.5, "width": 200}, b"GIF"),
        ("a.html", TASK | {"answers": True, "participant": 7}, b"<!doctype html>"),
    ],
)
def test_save_takes_each_endings_options(tmp_path, name, options, opening):
    pw.save(BOARD, name, **options)
    assert (tmp_path / name).read_bytes().startswith(opening)


def test_experiments_take_their_options(tmp_path):
    experiment = pw.Experiment(BOARD, participant=7, log="logs", fullscreen=False, **TASK)
    experiment.close()
    assert (experiment.participant, experiment.path) == ("7", tmp_path / "logs/7.jsonl")
    log = simulate(BOARD, participant="sim", log="logs", skill=1, **TASK)
    assert log == tmp_path / "logs/sim.jsonl"
    assert list(pw.score(log, **LIMITS)["outcome"]) == ["solved"]


def test_searches_take_limits_and_tables_take_rules():
    assert match3.solve(BOARD, **LIMITS).fewest == 2
    table = pw.tabulate([BOARD], vertical=True, **LIMITS)
    assert list(table["puzzle"]) == ["G.G.G vertical=true"]
    assert pw.verify(table, **LIMITS) == []
    assert list(pw.retest(table, run=4, **LIMITS)["change"]) == ["broken"]


def test_the_app_of_a_copied_notebook_opens():
    app = App({match3: {"play": True}, pw.kanoodle: {}})
    assert app.tabs.titles == ("Match-3", "Kanoodle")
    app.close()


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("--version", 0),
        ("verify a.csv --time-limit 5 --encoding utf-8", 0),
        ("verify bare.csv --game match3", 0),
        ("verify wrong.csv", 1),
        ("verify missing.csv", 2),
        ("verify a.csv --vertical", 0),
        ("verify a.csv --vertical false", 0),
        ("verify --vertical true a.csv", 0),
        ("verify a.csv --vertical=true --run 4", 1),
        ("verify grid.csv --hand 3 --goal clear", 0),
        ("verify case.csv --kit pentominoes", 1),
    ],
)
def test_the_command_exits_as_it_did(tmp_path, words, code):
    table = pw.tabulate([BOARD])[["game", "puzzle", "status", "fewest"]]
    pw.save(table, "a.csv")
    pw.save(table.assign(fewest=3), "wrong.csv")
    table.drop(columns="game").to_csv("bare.csv", index=False)
    pw.save(pw.tabulate([pw.blockgrid.generate(seed=0)]), "grid.csv")
    pw.save(pw.tabulate([pw.kanoodle.generate(seed=0)]), "case.csv")
    found, printed = run_command(*words.split())
    assert found == code, printed
