"""Match-3 beside the first release, and other rules: uv run python -m benchmarks.match3_bound

Each side of a ratio to the release runs in a fresh process, so its memo starts empty.
"""

from benchmarks import peers
from benchmarks.match3 import against_readable, boards, load, solve_all
from benchmarks.report import at_least, heading, note
from puzzlewidgets import match3

RACES = [  # blocks, colors, moves, size, boards, target
    (10, 3, 5, (12, 12), 200, 1.4),
    (14, 4, 6, (8, 8), 100, 1),
    (20, 2, 5, (8, 8), 100, 1),
    (20, 4, 8, (8, 8), 100, 3),
]


def against_the_first_release():
    order = [
        ([str(board) for board in boards(blocks, colors, size, count)], moves)
        for blocks, colors, moves, size, count, _ in RACES
    ]
    then = peers.on_commit(peers.FIRST_RELEASE, "match3_timer.py", order)
    now = peers.on_checkout("match3_timer.py", order)
    for (blocks, colors, moves, size, count, target), old, new in zip(
        RACES, then, now, strict=True
    ):
        assert old["lines"] == new["lines"]
        label = f"{blocks} / {colors} / {moves} on {size[0]}×{size[1]}"
        note(f"{label}: mean of {count}", f"{new['seconds'] / count * 1e3:.2f} ms")
        note(f"{label}: fewer positions", f"{old['expanded'] / new['expanded']:.1f}×")
        at_least(f"{label}: against the first release", old["seconds"] / new["seconds"], target)


def other_rules():
    for colors, rules in (3, {"vertical": True}), (2, {"run": 4}):
        sample = boards(10, colors, (8, 8), **rules)
        against_readable(f"10 / {colors} / 5, {rules}", sample, 5, 200)


def deep():
    seconds, results = solve_all(match3.solve, boards(24, 4, (8, 8)), 10)
    decided = sum(result.status != "unknown" for result in results)
    note("24 / 4 / 10 on 8×8: worst", f"{max(seconds):.1f} s")
    at_least("24 / 4 / 10 on 8×8: decided in the default limits", decided, 19, " of 20")


if __name__ == "__main__":
    heading("Match-3's bound")
    load()
    against_the_first_release()
    other_rules()
    deep()
