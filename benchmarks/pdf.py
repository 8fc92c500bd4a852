"""A PDF of 60 puzzles with answers, beside the last release: uv run python -m benchmarks.pdf"""

from benchmarks import peers, report

PUZZLES = 60
ROUNDS = 3  # the two sides take turns, so that a busy moment spoils neither


def compare():
    release_rounds = []
    checkout_rounds = []
    for _ in range(ROUNDS):
        release_rounds.append(peers.on_commit(peers.RELEASE, "pdf_timer.py", PUZZLES))
        checkout_rounds.append(peers.on_checkout("pdf_timer.py", PUZZLES))
    then = min(release_rounds, key=lambda run: run["seconds"])
    now = min(checkout_rounds, key=lambda run: run["seconds"])
    speed = f"speed ({then['seconds']:.1f} s, now {now['seconds']:.1f} s)"
    report.at_least(speed, then["seconds"] / now["seconds"], 3)
    report.at_most(f"size (it was {then['bytes'] / 1e6:.1f} MB)", now["bytes"] / 1e6, 1, "MB")


if __name__ == "__main__":
    report.heading(f"{PUZZLES} puzzles as a PDF against commit {peers.RELEASE}, in processor time")
    compare()
