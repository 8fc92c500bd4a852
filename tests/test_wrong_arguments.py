"""A wrong argument gets a short error of our own, whichever public call it is given to."""

import inspect
import traceback
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from matplotlib import pyplot

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from tests.public_calls import PUBLIC

BOARD = match3.parse("R.R.R")
CASE = kanoodle.parse(".........../...F..BB.../..FF..BB.../......B..../...........")
PUZZLE = blockgrid.parse("##./#.#/... ###/### # #")
LONGEST = 500  # characters: room for a list of a table's columns


@cache
def table():
    return pw.split_forms(pw.build_set(match3, {2: 2, 3: 2}, progress=False), forms=2)


def right_calls():
    """The fewest arguments with which each public call works."""
    on_table = {"table": table()}
    small = {"game": match3, "samples": 1}
    return {
        "ChartSlider": on_table | {"chart": pw.plot_lengths, "over": "form"},
        "Experiment": {"puzzles": BOARD, "participant": "p01"},
        "Explorer": {"game": match3},
        "Player": {"puzzles": BOARD},
        "SearchView": {"position": BOARD},
        "SetBrowser": on_table,
        "Stepper": {},
        "SweepView": small | {"x": "blocks", "y": "colors", "blocks": [9], "colors": [3]},
        "build_campaign": {"game": match3, "chapters": 1, "levels": 2, "fewest": 2},
        "build_set": {"game": match3, "order": {2: 1}},
        "compare_forms": on_table,
        "draw": {"position": BOARD},
        "export_experiment": {"table": [BOARD], "folder": "out"},
        "load": {"path": "set.csv"},
        "plot_campaign": {"campaign": table().assign(chapter=1, number=[1, 2, 3, 4])},
        "plot_effort": on_table,
        "plot_graph": {"position": BOARD},
        "plot_heatmap": on_table | {"x": "fewest", "y": "form"},
        "plot_lengths": on_table,
        "plot_rates": on_table | {"x": "fewest"},
        "readable_solve": {"position": BOARD},
        "retest": on_table,
        "save": on_table | {"path": "saved.csv"},
        "score": {"logs": "logs"},
        "solvability": on_table,
        "split_forms": on_table | {"forms": 2},
        "sweep": small | {"workers": 1},
        "tabulate": {"puzzles": [BOARD]},
        "threshold": on_table | {"x": "fewest"},
        "verify": on_table,
        "match3.census": {"blocks": 6, "colors": 2, "size": (3, 3)},
        "match3.generate": {},
        "match3.grade": {"board": BOARD},
        "match3.parse": {"text": "R.R.R"},
        "match3.random_board": {},
        "match3.solutions": {"board": BOARD},
        "match3.solve": {"board": BOARD},
        "kanoodle.count": {"case": CASE},
        "kanoodle.generate": {},
        "kanoodle.grade": {"case": CASE},
        "kanoodle.parse": {"text": str(CASE)},
        "kanoodle.shake": {},
        "kanoodle.solutions": {"case": CASE},
        "kanoodle.solve": {"case": CASE},
        "blockgrid.build_frames": {},
        "blockgrid.generate": {},
        "blockgrid.grade": {"puzzle": PUZZLE},
        "blockgrid.parse": {"text": str(PUZZLE)},
        "blockgrid.solve": {"puzzle": PUZZLE},
        "blockgrid.winning_moves": {"puzzle": PUZZLE},
        "play.simulate.simulate": {"puzzles": BOARD, "participant": "sim", "log": "logs"},
        "widgets.app.App": {"games": {match3: {}}},
        "SinglePuzzle": {"nb_blocks": 6, "colors": ["red"], "nb_moves": 2, "grid_size": (4, 4)},
        "PuzzleBatch": {
            "blocks_range": (6, 6),
            "colors_range": (2, 2),
            "colors_blocks": ["red", "blue"],
            "nb_moves": 2,
            "grid_size": (4, 4),
        },
        "lesson.check_heuristic": {"heuristic": len, "start": BOARD},
        "lesson.contest": {"puzzles": [BOARD]},
        "lesson.draw_boards": {"boards": {"start": BOARD}},
        "lesson.draw_graph": {"board": BOARD},
        "lesson.draw_layers": {"results": {"BFS": pw.readable_solve(BOARD)}},
    }


def mix_ups():
    """What a notebook has lying about, and is easily passed in the place of something else."""
    return {
        "a table": table(),
        "a column": table()["puzzle"],
        "a position": PUZZLE,
        "a result": blockgrid.solve(PUZZLE),
        "a list of positions": [PUZZLE] * 8,
        "a game": blockgrid,
        "a word": "blue",
    }


def arguments_of(call):
    """All but the switches, which take anything that Python counts as true or false."""
    for name, parameter in inspect.signature(call).parameters.items():
        is_switch = isinstance(parameter.default, bool) or name == "progress"
        is_internal = name == "host"
        if not (is_switch or is_internal or parameter.kind.name.startswith("VAR")):
            yield name


def fault_of(call, arguments):
    """What is wrong with the error that this call gives. Some mix-ups do no harm, and give none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            made = call(**arguments)
    except OSError:
        return None  # it names the file
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        is_ours = Path(place.filename).is_relative_to(Path(pw.__file__).parent)
        if not (is_ours and place.line.startswith("raise")):
            return f"not our own: {error!r:.100} at {Path(place.filename).name}:{place.lineno}"
        if "\n" in str(error) or len(str(error)) > LONGEST or "<module '" in str(error):
            return f"too long: {str(error)[:100]!r}"
        return None
    with suppress(AttributeError):
        made.close()
    pyplot.close("all")
    return None


@pytest.mark.parametrize("name", right_calls())
def test_a_mix_up_gets_one_short_line(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pw.save(table(), "set.csv")
    PUBLIC["play.simulate.simulate"](BOARD, participant="first", log="logs")
    call, right = PUBLIC[name], right_calls()[name]
    wrong = mix_ups()
    faults = []
    for argument in arguments_of(call):
        for what, value in wrong.items():
            if fault := fault_of(call, right | {argument: value}):
                faults.append(f"{argument}={what}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("name", "given", "advice"),
    [
        ("Explorer", "a table", "SetBrowser(table)"),
        ("Explorer", "a result", "Stepper(result)"),
        ("Explorer", "a word", "blockgrid, "),
        ("Stepper", "a table", "SetBrowser(table)"),
        ("Stepper", "a position", "match3.solve(board)"),
        ("Player", "a result", "result.start"),
        ("SetBrowser", "a list of positions", "pw.tabulate"),
        ("SearchView", "a result", "result.start"),
        ("sweep", "a table", "puzzlewidgets.match3"),
        ("verify", "a word", "pw.load"),
        ("match3.solve", "a table", 'match3.parse(table["puzzle"].iloc[0])'),
        ("match3.solve", "a position", "the functions of blockgrid"),
        ("match3.solve", "a word", "match3.parse(text)"),
    ],
)
def test_a_first_argument_of_the_wrong_kind_gets_one_sentence_of_advice(name, given, advice):
    with pytest.raises((TypeError, ValueError)) as error:
        PUBLIC[name](mix_ups()[given])
    assert advice in str(error.value)
    assert ". " not in str(error.value)


def test_a_game_with_columns_of_its_own_is_not_taken_for_a_table():
    class Wide(type(match3.GAME)):
        columns = 7

    explorer = pw.Explorer(Wide)
    assert explorer.result.status == "solved"
    explorer.close()


@pytest.mark.parametrize("nothing", [None, {}, [], ()])
def test_an_empty_vary_of_any_kind_varies_nothing(nothing):
    assert len(pw.sweep(match3, vary=nothing, samples=2, workers=1, progress=False)) == 2


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: match3.generate(colours=4), "generate has no option .* did you mean colors"),
        (lambda: match3.solve(BOARD, vertical=True), "give it to parse or generate"),
        (lambda: kanoodle.count(CASE, speed=2), "its options are time_limit, memory_limit"),
        (lambda: pw.sweep(match3, width=4), "rows and columns"),
        (
            lambda: match3.generate(blocks=3, colors=1, size=(1, 4), min_moves=9, seed=1),
            r"Lower min_moves, or use a wider size\.$",  # no second color fits in 3 blocks
        ),
        (lambda: BOARD.play("r0c0-right"), "give its name to board.replay"),
        (lambda: pw.Player("campaign.csv"), "read a file with pw.load"),
        (lambda: pw.score(table()), "log files or folders, but got a table"),
        (lambda: pw.sweep(match3.Board), "a Game class, but got the class Board"),
        (lambda: pw.tabulate(["RR.R"]), "a list of text; make one from text"),
        (lambda: pw.plot_rates(pw.solvability(table()), x="rate"), "the sweep's own table"),
    ],
)
def test_a_newcomers_slip_is_pointed_to_what_works(call, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        call()
