import json

import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.core import game_of
from tests.experiments.scoring.test_game_scores import LINES
from tests.experiments.test_page import ONE, saved, task_in

STARTS = list(map(match3.parse, ["...../G.G.G", "...../RR..R", "...../BB.B."]))


def game_data(folder, puzzles, **options):
    return task_in(saved(folder, puzzles, mode="game", **options))


def levels_in(data):
    trials = [puzzle["trial"] for puzzle in data["puzzles"]]
    return [(trial["chapter"], trial["number"], trial["puzzle"]) for trial in trials]


def test_levels_are_sorted_with_their_words_and_solutions(tmp_path):
    table = pw.tabulate(STARTS).assign(chapter=[7, 2, 2], number=[1, 10, 9])
    table.index = [5, 5, 0]
    data = game_data(tmp_path, table, answers=True)
    assert levels_in(data) == [
        (2, 9, str(STARTS[2])),
        (2, 10, str(STARTS[1])),
        (7, 1, str(STARTS[0])),
    ]
    assert data["words"]["trials"][0]["text"] == "Clear the board in 1 move."
    assert [name for name, _ in data["puzzles"][0]["solution"]] == ["r1c3-left"]


@pytest.mark.parametrize("form", [list, iter, pw.tabulate])
def test_puzzles_with_no_levels_make_one_chapter(tmp_path, form):
    expected = [(1, number, str(start)) for number, start in enumerate(STARTS, 1)]
    assert levels_in(game_data(tmp_path, form(STARTS))) == expected


def test_a_result_keeps_its_limit(tmp_path):
    data = game_data(tmp_path, match3.solve(STARTS[0], max_moves=3))
    assert data["puzzles"][0]["trial"]["max_moves"] == 3


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"chapter": 1}, "there is no number"),
        ({"chapter": 1, "number": [1, 2, 2]}, "2 puzzles have chapter 1 and number 2"),
        ({"chapter": "one", "number": [1, 2, 3]}, "chapter must be a whole number"),
    ],
)
def test_bad_levels_are_refused(tmp_path, columns, message):
    with pytest.raises(ValueError, match=message):
        game_data(tmp_path, pw.tabulate(STARTS).assign(**columns))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("option", ["practice", "trial_seconds", "shuffle", "seed", "link"])
def test_an_experiments_option_is_refused(tmp_path, option):
    with pytest.raises(TypeError, match=f'mode="game" has no option {option!r}. It has title'):
        game_data(tmp_path, STARTS, **{option: 1})


@pytest.mark.parametrize("game", ONE)
def test_only_answers_puts_a_solution_in_the_file(tmp_path, game):
    start = ONE[game]()
    result = game_of(start).solve(start)
    table = pw.tabulate([start]).assign(seed=987_654_321)
    secrets = [*map(str, result.moves), *map(str, result.positions[1:-1]), "987654321"]
    without = saved(tmp_path, table, mode="game")
    assert [secret for secret in secrets if secret in without] == []
    with_answers = saved(tmp_path, table, mode="game", answers=True)
    assert all(str(move) in with_answers for move in result.moves)


def test_a_game_keeps_the_name_that_its_progress_is_stored_under(tmp_path):
    table = pw.tabulate(STARTS, max_moves=2)
    table = table.assign(id=[10, 20, 30], chapter=[1, 1, 3], number=[1, 2, 1])
    task = json.loads(LINES[0])["task"]
    assert game_data(tmp_path, table[::-1], answers=True, closing="Bye")["task"] == task
    assert game_data(tmp_path, table)["task"] != task
    assert game_data(tmp_path, table.assign(chapter=[1, 1, 2]), answers=True)["task"] != task


def test_a_level_that_cannot_be_won_is_named(tmp_path):
    boards = [match3.parse("RR.R"), match3.parse("RB.R")]
    with pytest.warns(UserWarning, match="These levels cannot be won: 1-2. Correct") as caught:
        pw.save(boards, tmp_path / "game.html", mode="game")
    assert caught[0].filename == __file__
