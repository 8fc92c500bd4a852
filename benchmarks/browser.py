"""The widgets, timed inside Chromium in a real JupyterLab.

uv run --group dev python -m benchmarks.browser
"""

import re
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.report import at_most, heading, note
from tests.browser import lab

# Script, style and layout for each step: all that must fit in a frame before the paint.
STEP = """async (scrubber) => {
    const times = [];
    for (let i = 1; i <= 200; i++) {
        await new Promise(requestAnimationFrame);
        const started = performance.now();
        scrubber.value = (i * Math.ceil(scrubber.max / 197)) % (Number(scrubber.max) + 1);
        scrubber.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        times.push(performance.now() - started);
    }
    return times;
}"""
WATCH_RELEASE = """(grid) => {
    window.shown = new Promise((resolve) => {
        addEventListener("mouseup", (release) => {
            const done = () => resolve(performance.now() - release.timeStamp);
            new MutationObserver(() => requestAnimationFrame(done))
                .observe(grid, { attributeFilter: ["data-position"] });
        }, { once: true, capture: true });
    });
}"""


def first_cell(notebook):
    """Seconds from running the first cell until the explorer is solved."""
    notebook.write("pw.Explorer(match3)", fresh=True)
    started = time.perf_counter()
    notebook.run().locator(".pw-status[data-kind=solved]").first.wait_for(timeout=120_000)
    return time.perf_counter() - started


def slowest_steps(page):
    return statistics.quantiles(page.locator(".pw-scrubber:visible").first.evaluate(STEP), n=20)[-1]


def measure(notebook):
    notebook.run("pw.Stepper(pw.readable_solve(match3.parse('RR.R')))")  # loads all but a kernel
    cold = first_cell(notebook)
    notebook.run("match3.GAME.warm_up(); pw.Explorer(match3)")
    warm = first_cell(notebook)
    at_most("warm: first cell to a solved explorer", warm, 3, "s")
    at_most(f"cold ({cold:.1f} s) against warm", cold / warm, 1.5, "×")
    page, times = notebook.page, []
    for blocks in (11, 9, 12, 10) * 5:
        notebook.drag_slider("blocks", blocks, release=False)
        page.get_by_role("grid").first.evaluate(WATCH_RELEASE)
        page.mouse.up()
        times.append(page.evaluate("window.shown"))
    at_most(
        "slider released to new puzzle shown, median of 20", statistics.median(times), 100, "ms"
    )
    note("slider released to new puzzle shown, worst", f"{max(times):.0f} ms")
    page = notebook.run("pw.Explorer(match3, size=(20, 20), blocks=40, colors=8).stepper")
    at_most("one step on 20×20, 95th percentile", slowest_steps(page), 16.7, "ms")
    page = notebook.run("pw.SearchView(match3.generate(min_moves=5, seed=1), max_moves=5)")
    page.locator(".pw-comparison tr").nth(4).wait_for(timeout=120_000)
    met = re.search(r"([\d,]+) met", lab.status(page).inner_text())[1]
    at_most(f"one scrub of {met} positions, 95th percentile", slowest_steps(page), 16.7, "ms")


if __name__ == "__main__":
    heading("Widgets in JupyterLab")
    with tempfile.TemporaryDirectory() as home:
        cold = {"NUMBA_CACHE_DIR": f"{home}/numba"}
        with lab.jupyterlab(Path(home), cold) as server, lab.chromium() as browser:
            measure(lab.Notebook(browser, server))
