"""The pyramid and pentominoes: uv run python -m benchmarks.kanoodle_variants"""

from benchmarks.kanoodle import xcover
from benchmarks.report import at_least, at_most, heading, timed
from puzzlewidgets import kanoodle
from puzzlewidgets.kanoodle import PYRAMID

if __name__ == "__main__":
    heading("Kanoodle's variants")
    kanoodle.GAME.warm_up()
    pentominoes = kanoodle.shake(pieces=0, kit="pentominoes")
    for name, case, target in ("the pyramid", PYRAMID, 5), ("pentominoes, 6×10", pentominoes, 30):
        (counting, count), theirs = timed(kanoodle.count, case), xcover(case)
        assert count == theirs["solutions"]
        measure = f"count {name} ({counting:.2f} s; xcover {theirs['seconds']:.1f} s)"
        at_least(measure, theirs["seconds"] / counting, target)
    # Any start is one of these with more pieces in, and a turned start takes much the same work.
    starts = {kanoodle.GAME.canonical(x): x for x in map(PYRAMID.play, PYRAMID.moves())}.values()
    worst = max(timed(kanoodle.count, start)[0] for start in starts)
    at_most(f"count a pyramid: worst of {len(starts)} one-piece starts", worst, 0.3, "s")
