"""The match-3 search beside puzzlegen and the readable BFS: uv run python -m benchmarks.match3

Each ratio is total time over total time, on the same boards. A board is solved once, as a user
would solve it, so the memo of travels starts empty and fills as the boards go by.
"""

import statistics

from benchmarks import peers
from benchmarks.report import at_least, at_most, heading, note, timed
from puzzlewidgets import match3, readable_solve


def boards(blocks, colors, size, count=20, **rules):
    return [
        match3.random_board(blocks=blocks, colors=colors, size=size, seed=seed, **rules)
        for seed in range(count)
    ]


def load():
    """numba imports more of numpy at a kernel's first call, which takes 30 ms and is no search."""
    match3.GAME.warm_up()
    match3.solve(match3.parse("RR.R"))


def solve_all(solve, boards, max_moves, **limits):
    runs = [timed(solve, board, max_moves=max_moves, **limits) for board in boards]
    return [seconds for seconds, _ in runs], [result for _, result in runs]


def against_readable(label, boards, max_moves, target):
    ours, results = solve_all(match3.solve, boards, max_moves)
    plain, expected = solve_all(
        readable_solve, boards, max_moves, time_limit=None, memory_limit=None
    )
    assert [result.moves for result in results] == [result.moves for result in expected]
    note(f"{label}: mean", f"{statistics.mean(ours) * 1e3:.2f} ms")
    note(f"{label}: readable BFS, mean", f"{statistics.mean(plain):.2f} s")
    at_least(f"{label}: against the readable BFS", sum(plain) / sum(ours), target)
    return ours, results


def small():
    label, sample = "10 blocks, 3 colors, 5 moves, 12×12", boards(10, 3, (12, 12))
    ours, results = against_readable(label, sample, 5, 150)
    theirs = peers.puzzlegen(sample, 5)
    capped = sum(answer["fewest"] == "capped" for answer in theirs)
    differ = sum(
        a["fewest"] not in ("capped", r.fewest) for a, r in zip(theirs, results, strict=True)
    )
    seconds = sum(answer["seconds"] for answer in theirs)
    note(
        f"puzzlegen, mean ({capped} capped at 15 s, {differ} answers differ)",
        f"{seconds / 20:.2f} s",
    )
    at_least(f"{label}: against puzzlegen", seconds / sum(ours), 15_000)


def hard():
    label = "20 blocks, 4 colors, 8 moves, 8×8"
    seconds, results = solve_all(match3.solve, boards(20, 4, (8, 8), 100), 8)
    expanded = sum(result.stats.expanded for result in results)
    at_most(f"{label}: median of 100", statistics.median(seconds), 1, "s")
    note(f"{label}: worst", f"{max(seconds):.1f} s")
    unknown = sum(result.status == "unknown" for result in results)
    at_most(f"{label}: unknown, within 750 MB", unknown, 0, "boards")
    note(f"{label}: a position expanded", f"{sum(seconds) / expanded * 1e9:.0f} ns")
    seconds, _ = solve_all(match3.solve, boards(35, 5, (7, 5), 200), 5)
    at_most("full 7×5, 5 colors, 5 moves: worst of 200", max(seconds), 0.3, "s")


if __name__ == "__main__":
    heading("Match-3")
    note("import numba and compile, or load from its cache", f"{timed(load)[0]:.1f} s")
    small()
    against_readable("14 blocks, 4 colors, 6 moves, 8×8", boards(14, 4, (8, 8), 4), 6, 1000)
    hard()
