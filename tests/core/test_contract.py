"""Random play checks the contract for every game."""

import pickle
import random

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets.core import Stopped, game_of
from puzzlewidgets.core.film import film


@pytest.fixture(params=pw._GAMES)
def game(request):
    return game_of(request.param)


def looks(scene):
    return {cell.spot: cell.look for cell in scene.cells}


@pytest.mark.parametrize("seed", range(8))
def test_random_play(game, seed):
    rng, position = random.Random(seed), game.sample(seed=seed)
    assert position == game.sample(seed=seed) == pickle.loads(pickle.dumps(position))
    assert game_of(position).name == game.name
    for _ in range(12):
        again = game.parse(str(position))
        assert (again, hash(again), again.moves()) == (position, hash(position), position.moves())
        moves = position.moves()
        assert len({str(move) for move in moves}) == len(moves)
        if not moves:
            break
        move = rng.choice(moves)
        assert " " not in str(move)
        assert position.move_named(str(move)) == position.move_for(position.gesture(move)) == move
        frames, position = position.frames(move), position.play(move)
        assert all(frame.caption for frame in frames)
        assert looks(frames[-1]) == looks(position.scene())


def test_the_default_deal_is_solved_and_its_film_ends_in_the_win(game):
    settings = {control.name: control.value for control in game.controls}
    result = game.solve(game.deal(settings, seed=1), max_moves=settings.get("max_moves"))
    frames = film(result)
    assert result.status == "solved"
    assert frames[-1].settled.solved
    assert tuple(dict.fromkeys(frame.settled for frame in frames)) == result.positions
    kinds = {}
    for frame in frames:
        assert len({cell.id for cell in frame.scene.cells}) == len(frame.scene.cells)
        for cell in frame.scene.cells:
            assert kinds.setdefault(cell.id, cell.look) == cell.look, (
                "an id passed to another block"
            )


def test_an_illegal_move_is_a_value_error(game):
    with pytest.raises(ValueError, match="not a"):
        game.sample(seed=0).play("nonsense")


def test_a_position_shows_as_a_picture(game):
    image, _ = game.sample(seed=0)._repr_png_()
    assert image.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"time_limit": 0}, "time limit"), ({"memory_limit": 100}, "memory limit")],
)
def test_a_limit_gives_unknown_and_no_grade(game, limits, cause):
    start = game.deal({control.name: control.value for control in game.controls}, seed=1)
    result = game.solve(start, **limits)
    assert (result.status, cause in result.reason) == ("unknown", True)
    with pytest.raises(Stopped, match=cause):
        game.grade(start, **limits)


def test_a_move_limit_is_kept(game):
    start = game.deal({control.name: control.value for control in game.controls}, seed=1)
    fewest = game.solve(start).fewest
    assert game.solve(start, max_moves=fewest).status == "solved"
    assert game.solve(start, max_moves=fewest - 1).status == "impossible"


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json"])
def test_sweeps_and_sets_save_load_and_verify(game, tmp_path, suffix):
    for table in (
        pw.sweep(game, samples=5, grade=True, progress=False),
        pw.build_set(game, {2: 2, 3: 2}, progress=False),
    ):
        pw.save(table, path := tmp_path / f"table{suffix}")
        pd.testing.assert_frame_equal(pw.load(path), table)
        assert pw.verify(table) == []


def test_what_is_no_game_is_refused():
    with pytest.raises(TypeError, match="Expected a game"):
        game_of(random)
    with pytest.raises(ValueError, match="no game called"):
        game_of("os.path")
