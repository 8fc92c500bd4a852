"""What every campaign must be, checked without the builder's own code."""

from itertools import permutations

import puzzlewidgets as pw


def build(game, **options):
    return pw.build_campaign(game, **{"chapters": 3, "levels": 4, "progress": False} | options)


def check(campaign, *, chapters=3, levels=4, falling="random_win_chance"):
    places = [(c, n) for c in range(1, chapters + 1) for n in range(1, levels + 1)]
    assert list(zip(campaign["chapter"], campaign["number"], strict=True)) == places
    assert campaign["fewest"].is_monotonic_increasing
    assert campaign[falling].is_monotonic_decreasing
    assert set(campaign["status"]) == {"solved"}
    assert pw.verify(campaign, progress=False) == []

    game = pw.core.game_of(campaign["game"][0])
    starts = list(map(game.parse, campaign["puzzle"]))
    keys = list(map(game.canonical, starts))
    assert len(set(keys)) == len(keys)
    for start, solution in zip(starts, campaign["solution"], strict=True):
        assert keys_near(start, solution).isdisjoint(keys)


def keys_near(start, solution):
    """Of the other positions that are one move on, or on the solution."""
    game, names = pw.core.game_of(start), solution.split()
    near = [start.play(move) for move in start.moves()]
    for order in permutations(names) if game.any_order else [names]:
        near += [start.replay(" ".join(order[:count])) for count in range(1, len(names))]
    return set(map(game.canonical, near)) - {game.canonical(start)}
