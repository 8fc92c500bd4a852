"""A sample of each format that users store, as a release writes it."""

import datetime

import pandas as pd

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.play.simulate import simulate
from tests.release.seeds import HALF_FINISHED, QUIET

ENDINGS = ["csv", "xlsx", "json"]
# The second name cannot be a file's as it stands, and a release chose one for it.
PARTICIPANTS = ["p01", "राम b"]
TASK = {"title": "Pilot", "trial_seconds": 600, "shuffle": True, "seed": 3, "practice": False}


def plain_table():
    """Three games under other rules. Format version 1 holds it."""
    puzzles = [
        match3.parse(".PYP./.YPY.", vertical=True),
        match3.parse("RB.R"),
        kanoodle.parse(".../...", kit={"A": "##/#.", "B": "#./##"}),
        blockgrid.parse("##./#.#/... ###/### # #", hand=2),
    ]
    return pw.tabulate(puzzles, max_moves=6, progress=False).drop(columns="expanded")


def own_columns():
    """Columns that need format version 2."""
    return {
        "level": pd.Categorical(["hard", None, "easy", "easy"], ["easy", "hard"], ordered=True),
        "day": [datetime.date(2026, 1, day) for day in (1, 2, 3, 31)],
        "note": ["", "=1+1", "007", "é😀"],
        "mixed": [1, "1", None, [2, "b"]],
    }


def form():
    """An experiment's puzzles. Their ids are numbers, from 0."""
    boards = ["...../G.G.G", "...../RR..R", "...../B..BB"]
    return pd.DataFrame({"id": [0, 1, 2], "game": "match3", "puzzle": boards})


def keep_first_lines(path, count):
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:count]))


def write(folder):
    for ending in ENDINGS:
        pw.save(plain_table(), folder / f"plain.{ending}")
        pw.save(plain_table().assign(**own_columns()), folder / f"own_columns.{ending}")

    checkpoint = folder / "half_finished.jsonl"
    pw.sweep(match3, **HALF_FINISHED, **QUIET, checkpoint=checkpoint)
    keep_first_lines(checkpoint, checkpoint.read_bytes().count(b"\n") // 2)

    for name in PARTICIPANTS:
        # A notebook's log that ends in the middle of its second trial.
        log = simulate(form(), participant=name, log=folder / "logs", skill=1, **TASK)
        log.write_bytes(log.read_bytes().replace(b'"simulated"', b'"notebook"'))
        events = log.read_bytes().splitlines()
        second_trial = next(i for i, line in enumerate(events) if b'"trial": 2' in line)
        keep_first_lines(log, second_trial + 1)
    for lock in folder.rglob(".*.lock"):
        lock.unlink()
