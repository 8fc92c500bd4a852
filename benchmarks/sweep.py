"""Sweeps beside past releases and puzzlegen, and at scale: uv run python -m benchmarks.sweep"""

import tracemalloc

import puzzlewidgets as pw
from benchmarks import peers
from benchmarks.report import at_least, at_most, heading, note, timed
from puzzlewidgets import match3


def sweep(samples, workers=1):
    recipe = {"blocks": 10, "colors": 3, "max_moves": 5, "size": (12, 12)}
    return pw.sweep(match3, samples=samples, workers=workers, progress=False, **recipe)


def peak_bytes(samples):
    tracemalloc.start()
    sweep(samples)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def against_the_first_release():
    order = {"samples": 200}
    then = peers.on_commit(peers.FIRST_RELEASE, "sweep_peer.py", order)
    now = peers.on_checkout("sweep_peer.py", order)
    assert now["answers"] == then["answers"]
    times = f"{then['seconds']:.1f} s, now {now['seconds']:.1f} s"
    at_least(
        f"12,000 rows over 5 move limits, one core ({times})", then["seconds"] / now["seconds"], 3
    )


def against_the_last_release():
    """The two sides take turns, and the quickest of each counts."""
    order = {"samples": 10_000, "sides": [8, 12], "moves": 8}
    release = []
    checkout = []
    for _ in range(5):
        release.append(peers.on_commit(peers.RELEASE, "sweep_timer.py", order))
        checkout.append(peers.on_checkout("sweep_timer.py", order))
    assert checkout[0]["answers"] == release[0]["answers"]
    for job, words, target in [
        ("8", "10,000 boards of 10 / 3 / 5 on 8×8", 1.5),
        ("12", "the same on 12×12", 1.5),
        ("map", "a rate in every cell at 8 moves", 2),
    ]:
        then = min(seconds[job] for seconds in release)
        now = min(seconds[job] for seconds in checkout)
        at_least(f"{words} ({then:.2f} s, now {now:.2f} s)", then / now, target)


if __name__ == "__main__":
    heading("Notebook 03")
    against_the_first_release()
    print()
    heading(f"Against commit {peers.RELEASE}")
    against_the_last_release()
    print()
    heading("Sweeps of 10 blocks, 3 colors, 5 moves on 12×12")
    sweep(1)
    seconds, table = timed(sweep, 10_000)
    theirs = peers.puzzlegen(table["puzzle"].head(20), 5)
    their_rate = len(theirs) / sum(answer["seconds"] + answer["generating"] for answer in theirs)
    note("boards a second, one core", f"{10_000 / seconds:,.0f}")
    note("puzzlegen, on the first 20, capped at 15 s each", f"{their_rate:.2f}")
    at_least("against puzzlegen", 10_000 / seconds / their_rate, 2000)
    alone, _ = timed(sweep, 100_000)
    at_most("ten times the samples", alone / seconds, 11, "×")
    # One pair of runs is at the mercy of whatever else the machine does just then.
    pairs = [(timed(sweep, 40_000)[0], timed(sweep, 40_000, 2)[0]) for _ in range(3)]
    ratios = sorted(one / two for one, two in pairs)
    at_least(f"two workers against one ({pairs[0][0]:.0f} s), median of 3", ratios[1], 1.7)
    note("two workers against one, range", f"{ratios[0]:.2f} to {ratios[-1]:.2f}")
    note(
        "peak memory for each added row",
        f"{(peak_bytes(10_000) - peak_bytes(1000)) / 9000:,.0f} bytes",
    )
