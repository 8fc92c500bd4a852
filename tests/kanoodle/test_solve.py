import random
import threading
from itertools import islice

import pytest

from puzzlewidgets import kanoodle
from puzzlewidgets.core import limits
from puzzlewidgets.core.shapes import spots_of
from puzzlewidgets.kanoodle import search
from puzzlewidgets.kernels import delays
from tests.cases import cases

EMPTY = kanoodle.shake(pieces=0)


def plain_solutions(case):
    """By the rules alone: some move must cover any given empty cell."""
    if case.solved:
        return {case}
    spot = spots_of(case.rows, ".")[-1]
    return {s for m in case.moves() if spot in m.spots for s in plain_solutions(case.play(m))}


@pytest.mark.parametrize("known", cases("kanoodle"))
def test_reference_cases(known):
    case = kanoodle.parse(known["board"])
    result = kanoodle.solve(case)
    assert kanoodle.count(case) == known["solutions"]
    assert result.status == ("solved" if known["solutions"] else "impossible")
    assert result.positions[-1].solved == bool(known["solutions"])
    found = list(kanoodle.solutions(case))
    assert len(set(found)) == len(found) == known["solutions"]
    for full in found[:: 1 + len(found) // 200]:
        assert kanoodle.parse(str(full)).unused == []  # every piece once, in its own shape
        assert all(was in (".", now) for was, now in zip(str(case), str(full), strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_the_kernel_agrees_with_the_rules(seed):
    rng = random.Random(seed)
    text = str(next(islice(kanoodle.solutions(EMPTY), rng.randrange(3000), None)))
    for letter in list(dict.fromkeys(text[i] for i in rng.sample(range(59), 59) if i % 12 < 7))[:5]:
        text = text.replace(letter, ".")
    case = kanoodle.parse(text)
    if seed % 2:
        case = case.play(rng.choice(case.moves()))
    assert set(kanoodle.solutions(case)) == plain_solutions(case)


def test_a_solution_by_number_is_that_of_the_list():
    case = kanoodle.shake(pieces=1, seed=2)
    found = list(kanoodle.solutions(case))
    for number in 0, 1, 700, len(found) - 1:
        assert kanoodle.solve(case, number=number).positions[-1] == found[number]
    with pytest.raises(ValueError, match="past the last"):
        kanoodle.solve(case, number=len(found))


def test_solutions_are_lazy():
    work = [0]
    next(kanoodle.solutions(EMPTY, progress=work.append))
    assert max(work) < 1000


def test_a_small_memo_changes_no_answer():
    case = kanoodle.shake(pieces=1, seed=2)
    assert kanoodle.count(case, memory_limit=5000) == kanoodle.count(case)


def test_a_long_count_reports_progress_and_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(RuntimeError, match="cancelled"):
        kanoodle.count(EMPTY, cancel=cancel, progress=lambda work: work and cancel.set())


@pytest.mark.parametrize("left", range(1, 11))
def test_a_challenge_has_one_solution(left):
    case = kanoodle.generate(pieces_left=left, seed=left)
    assert (len(case.unused), kanoodle.count(case)) == (left, 1)
    assert case == kanoodle.generate(pieces_left=left, seed=left)


@pytest.mark.slow
@pytest.mark.parametrize(("draw", "share"), [("pieces", 0.64), ("uniform", 614_352 / 1_037_118)])
def test_each_way_to_shake_gives_its_known_share(draw, share):
    starts = [kanoodle.shake(pieces=2, draw=draw, seed=seed) for seed in range(2500)]
    solved = sum(kanoodle.solve(start).status == "solved" for start in starts)
    assert solved / len(starts) == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("bad", [{"pieces": 13}, {"pieces": 1.5}, {"draw": "x"}, {"seed": -1}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        kanoodle.shake(**bad)


def test_building_the_tables_is_not_on_the_clock(monkeypatch):
    clock, placements = [0.0], search.placements

    def slow_placements(*arguments):
        clock[0] += 100
        return placements(*arguments)

    for module in limits, delays:
        monkeypatch.setattr(module, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(search, "placements", slow_placements)
    search._cover.cache_clear()
    result = kanoodle.solve(EMPTY, time_limit=10)
    assert clock[0] >= 100
    assert result.status == "solved"
    assert result.stats.seconds == pytest.approx(0, abs=1e-6)
