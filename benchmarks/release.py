"""Everyday jobs beside the last release: uv run python -m benchmarks.release [GROUP ...]"""

import sys

from benchmarks import peers, report
from benchmarks.release_timer import GROUPS

NOISE = 0.9  # a ratio above this counts as no slower
ROUNDS = 3  # the two sides take turns, so that a busy moment spoils neither


def compare(group):
    release_rounds = []
    checkout_rounds = []
    for _ in range(ROUNDS):
        release_rounds.append(peers.on_commit(peers.RELEASE, "release_timer.py", group))
        checkout_rounds.append(peers.on_checkout("release_timer.py", group))
    for job in checkout_rounds[0]:
        then = min(seconds[job] for seconds in release_rounds)
        now = min(seconds[job] for seconds in checkout_rounds)
        measure = f"{group}: {job} ({then * 1e3:,.0f} ms, now {now * 1e3:,.0f} ms)"
        report.at_least(measure, then / now, NOISE)


if __name__ == "__main__":
    report.heading(f"Speed against commit {peers.RELEASE}, in processor time")
    for group in sys.argv[1:] or GROUPS:
        compare(group)
