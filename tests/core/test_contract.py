"""Random play checks the contract for every game."""

import pickle
import random

import pytest

import puzzlewidgets as pw
from puzzlewidgets.core import game_of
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


def test_what_is_no_game_is_refused():
    with pytest.raises(TypeError, match="Expected a game"):
        game_of(random)
    with pytest.raises(ValueError, match="no game called"):
        game_of("os.path")
