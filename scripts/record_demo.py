"""Record the README's animation in a real JupyterLab, and draw its picture of each game.

uv run --group dev python -m scripts.record_demo
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from puzzlewidgets import blockgrid, kanoodle, match3
from tests.browser import lab

TARGET = Path(__file__).parent.parent / "docs/images/explorer.gif"


def draw_games():
    puzzles = [
        match3.generate(blocks=16, colors=4, size=(5, 7), min_moves=3, seed=2),
        kanoodle.generate(pieces_left=3, seed=1),
        blockgrid.generate(seed=3),
    ]
    for puzzle in puzzles:
        picture, _ = puzzle._repr_png_()
        TARGET.with_name(f"{puzzle.game}.png").write_bytes(picture)


def record(notebook):
    """Yields each picture, and the milliseconds to show it for."""
    page = notebook.run("pw.Explorer(match3, size=(6, 7), blocks=32, colors=5, max_moves=3)")
    page.locator(".pw-status[data-kind=solved]").first.wait_for(timeout=120_000)
    explorer, forward = page.locator(".pw-explorer"), lab.button(page, "Forward")

    def picture():
        return Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")

    yield picture(), 900
    for blocks in 24, 32:
        notebook.drag_slider("blocks", blocks)
        page.wait_for_function(
            "n => document.querySelectorAll('.pw-block').length == n", arg=blocks
        )
        page.wait_for_timeout(700)
        yield picture(), 900
    while forward.get_attribute("aria-disabled") == "false":
        forward.evaluate("(e) => { e.click(); document.getAnimations().forEach((a) => a.pause()) }")
        for ms in 70, 140, 400:
            page.evaluate(
                "(ms) => document.getAnimations().forEach((a) => (a.currentTime = ms))", ms
            )
            yield picture(), 500 if ms == 400 else 70
        page.evaluate("document.getAnimations().forEach((a) => a.finish())")


if __name__ == "__main__":
    draw_games()
    with (
        tempfile.TemporaryDirectory() as home,
        lab.jupyterlab(Path(home)) as server,
        lab.chromium() as browser,
    ):
        notebook = lab.Notebook(browser, server, viewport={"width": 1080, "height": 900})
        pictures, times = zip(*record(notebook), strict=True)
    pictures[0].save(TARGET, save_all=True, append_images=pictures[1:], duration=times, loop=0)
