"""Random play checks the contract for every game, under every variant."""

import pickle
import random
from dataclasses import dataclass

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets.core import Game, Stopped, game_of
from puzzlewidgets.core.frames import solution_frames
from tests.cases import cases

VARIANTS = [(name, {}) for name in pw._GAME_NAMES] + [
    ("match3", {"vertical": True}),
    ("match3", {"run": 4, "colors": 2}),
    ("match3", {"run": 5, "colors": 2, "vertical": True}),
    ("blockgrid", {"hand": 1}),
    ("blockgrid", {"hand": 2, "goal": "place"}),
    ("blockgrid", {"hand": 5}),
    ("kanoodle", {"outline": "pyramid"}),
    ("kanoodle", {"kit": "pentominoes", "outline": (6, 10)}),
    ("kanoodle", {"kit": {"A": "##/#.", "B": "###", "C": "##/##", "D": "##"}, "outline": (3, 4)}),
]


@dataclass
class Variant:
    game: Game
    keywords: dict

    def sample(self, seed):
        return self.game.sample(seed=seed, **self.keywords)

    def solvable(self):
        limit = self.game.max_moves
        results = (self.game.solve(self.sample(seed), max_moves=limit) for seed in range(200))
        return next(result.start for result in results if (result.fewest or 0) > 1)


@pytest.fixture(params=VARIANTS, ids=str)
def variant(request):
    return Variant(game_of(request.param[0]), request.param[1])


@pytest.fixture(params=pw._GAME_NAMES)
def game(request):
    return game_of(request.param)


def test_the_variants_try_every_rule(game):
    tried = {name for of, keywords in VARIANTS if of == game.name for name in keywords}
    assert tried >= set(game.parameters.rules)


def looks(scene):
    return {cell.spot: cell.look for cell in scene.cells}


@pytest.mark.parametrize("seed", range(8))
def test_random_play(variant, seed):
    game, rng, position = variant.game, random.Random(seed), variant.sample(seed)
    assert position.instructions()
    assert position == variant.sample(seed) == pickle.loads(pickle.dumps(position))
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
    frames = solution_frames(result)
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


def test_a_move_of_another_position_is_refused_unless_it_is_legal_here(variant):
    refused = 0
    for seed in range(4):
        here, there = variant.sample(seed), variant.sample(seed + 4)
        outcomes = {here.play(move) for move in here.moves()}
        for move in set(there.moves()[::7]) - set(here.moves()):
            try:  # a swap has two spellings, and only one is listed
                assert here.play(move) in outcomes
            except ValueError:
                refused += 1
                with pytest.raises(ValueError):
                    here.replay(str(move))
    assert refused


def test_rules_tell_puzzles_apart():
    for name, rule, value in (
        ("match3", "run", 4),
        ("match3", "vertical", True),
        ("blockgrid", "hand", 2),
        ("blockgrid", "goal", "place"),
    ):
        game = game_of(name)
        standard = game.sample(seed=1)
        other = game.parse(str(standard), **{rule: value})
        assert other.keywords()[rule] == value
        assert str(other) == f"{standard} {rule}={str(value).lower()}"
        assert len({standard, other}) == len({*map(game.canonical, (standard, other))}) == 2
        assert pw.tabulate([standard, other], max_moves=3)["id"].is_unique


@pytest.mark.parametrize("case", cases("typed"), ids=lambda case: f"{case['game']}: {case['kind']}")
@pytest.mark.filterwarnings("ignore:.*shape")
def test_typed_puzzles(case):
    try:
        assert str(game_of(case["game"]).parse(case["typed"])) == case["clean"]
    except pw.core.InvalidPuzzle as error:
        assert "or_refused" in case and case["or_refused"] in str(error).lower()


def test_a_position_shows_as_a_picture(game):
    image, _ = game.sample(seed=0)._repr_png_()
    assert image.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"time_limit": 0}, "time limit"), ({"memory_limit": 100}, "memory limit")],
)
def test_a_limit_gives_unknown_and_no_grade(variant, limits, cause):
    game, start = variant.game, variant.solvable()
    result = game.solve(start, **limits)
    assert (result.status, cause in result.reason) == ("unknown", True)
    with pytest.raises(Stopped, match=cause):
        game.grade(start, **limits)


def test_a_move_limit_is_kept(variant):
    game, start = variant.game, variant.solvable()
    fewest = game.solve(start).fewest
    assert start.replay(game.solve(start).solution).solved
    assert game.solve(start, max_moves=fewest).status == "solved"
    assert game.solve(start, max_moves=fewest - 1).status == "impossible"


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json"])
def test_sweeps_and_sets_save_load_and_verify(variant, tmp_path, suffix):
    game, keywords = variant.game, variant.keywords
    for table in (
        pw.sweep(game, samples=5, grade=True, progress=False, **keywords),
        pw.build_set(game, {2: 2, 3: 2}, progress=False, **keywords),
    ):
        pw.save(table, path := tmp_path / f"table{suffix}")
        pd.testing.assert_frame_equal(pw.load(path), table)
        assert pw.verify(table) == []


def test_what_is_no_game_is_refused():
    with pytest.raises(TypeError, match="Expected a game"):
        game_of(random)
    with pytest.raises(ValueError, match="no game called"):
        game_of("os.path")
