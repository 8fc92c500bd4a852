"""A built site, timed in Chromium: uv run --group dev python -m benchmarks.site [DIR]

It builds a site of its own, unless DIR names one. Each visit starts with an empty cache.
"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import sliders
from benchmarks.report import at_most, heading, note, timed
from puzzlewidgets import match3
from tests.browser import file_host, lab

VISITS = 3
SETTINGS = 20
# Both Pythons run this. It is the search behind a slider, once the code has loaded.
TIMER = """
import time
from contextlib import suppress
from puzzlewidgets import match3
from puzzlewidgets.core import NotFound

def time_deal(settings, seed):
    started = time.perf_counter()
    board = None
    with suppress(NotFound):
        board = str(match3.GAME.deal(settings, seed=seed, time_limit=3))
    return time.perf_counter() - started, board
"""


def first_puzzle(visitor):
    visitor.open_front_page()


def empty_kernel(visitor):
    visitor.open("01_explore.ipynb")  # which runs none of its cells


def time_visit(browser, site, visit):
    with file_host.serve(site) as host:
        visitor = file_host.Visitor(browser, host)
        seconds, _ = timed(visit, visitor)
        visitor.close()
    return seconds


def measure_start(browser, site):
    times = {first_puzzle: [], empty_kernel: []}
    for _ in range(VISITS):
        for visit, seconds in times.items():
            seconds.append(time_visit(browser, site, visit))
    live, empty = map(statistics.median, times.values())
    at_most(
        f"first live puzzle ({live:.1f} s) against empty kernel ({empty:.1f} s)",
        live / empty,
        1.25,
        "×",
    )


def measure_download(visitor):
    visitor.open_front_page()
    note("a first visit, compressed: the front page", f"{visitor.server.megabytes():.1f} MB")
    visitor.open("02_how_bfs_works.ipynb").run_all()
    at_most("the same, and then a lesson", visitor.server.megabytes(), 25, "MB")


def measure_sliders(visitor):
    native = {}
    exec(TIMER, native)
    match3.GAME.warm_up()
    visitor.open("01_explore.ipynb").write(TIMER).run_all()
    requests = [(sliders.settings(seed), seed) for seed in range(SETTINGS)]
    for _ in range(2):  # the first round loads the code
        here = [native["time_deal"](*request) for request in requests]
        there = [visitor.ask(f"time_deal{request}") for request in requests]
    boards = [(a, b) for (_, a), (_, b) in zip(here, there, strict=True) if a and b]
    assert all(a == b for a, b in boards)
    laptop = statistics.median(seconds for seconds, _ in here)
    chromium = statistics.median(seconds for seconds, _ in there)
    measure = f"{SETTINGS} settings, median ({chromium * 1e3:.0f} ms) against native"
    at_most(f"{measure} ({laptop * 1e3:.1f} ms)", chromium / laptop, 10, "×")
    note("settings that gave a puzzle within 3 s on both, the same one", len(boards))


def measure_cancel(visitor):
    page = visitor.run("pw.Explorer(match3, size=(6, 10), blocks=60, colors=2, max_moves=10)")
    cancel = lab.status(page).get_by_role("button", name="Cancel")
    cancel.click()
    seconds, _ = timed(page.wait_for_function, "!document.querySelector('[data-kind=busy]')")
    note("from Cancel to the end of a long search", f"{seconds * 1e3:.0f} ms")


def measure(site):
    with lab.chromium() as browser:
        measure_start(browser, site)
        with file_host.serve(site) as host:
            visitor = file_host.Visitor(browser, host)
            measure_download(visitor)
            measure_sliders(visitor)
            measure_cancel(visitor)


if __name__ == "__main__":
    heading("The site")
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            folder = sys.argv[1]
        else:
            folder = scratch
            build = [sys.executable, "-m", "puzzlewidgets", "site", folder]
            subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        measure(Path(folder))
