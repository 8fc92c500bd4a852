import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgba
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import PuzzleBatch, SinglePuzzle
from puzzlewidgets.compat import Block


@pytest.fixture(autouse=True)
def no_windows(monkeypatch):
    monkeypatch.setattr(pyplot, "show", lambda: None)
    yield
    pyplot.close("all")


def test_histories():
    puzzle = SinglePuzzle(6, ["gray", "gold"], 3, (2, 4))
    blocks = {
        (1, 0): "gold",
        (1, 1): "gold",
        (1, 2): "gray",
        (1, 3): "gold",
        (0, 0): "gray",
        (0, 1): "gray",
    }
    puzzle.grid.set_blocks = {spot: Block(color) for spot, color in blocks.items()}
    found = puzzle.solve()
    first, *_, last = found.pop("set_blocks_history")
    assert ({spot: block.get_color() for spot, block in first.items()}, last) == (blocks, {})
    assert found == {
        "moves_types_history": ["exchange_right", "move_left", ""],
        "moved_blocks_history": [(1, 2), (1, 3), ()],
        "rounds_number_history": [1, 2, 3],
        "puzzle_states_history": [1, 1, 3],
    }
    puzzle.nb_moves = 1
    assert puzzle.solve() is None


def test_a_seed_repeats_and_pictures_use_the_colors():
    one, other = (SinglePuzzle(6, ["tab:pink", "gold"], 5, (6, 6), seed=4) for _ in range(2))
    one.generate()
    other.generate()
    assert one.grid.set_blocks == other.grid.set_blocks
    for show in one.show, one.show_solution:
        show()
        fills = set(map(tuple, pyplot.gcf().axes[0].collections[0].get_facecolors()))
        assert {to_rgba("tab:pink"), to_rgba("gold")} <= fills


def test_the_common_batch(tmp_path):
    batch = PuzzleBatch(
        blocks_range=(6, 10),
        colors_range=(2, 4),
        colors_blocks=["blue", "red", "gray"],
        nb_moves=5,
        grid_size=(12, 6),
        stack_probability=0.75,
        seed=0,
    )
    batch.generate()
    batch.show_stats()
    batch.save_csv(str(tmp_path / "out/batch.csv"))
    batch.save_pdf(tmp_path / "out/batch.pdf")
    saved = pd.read_csv(tmp_path / "out/batch.csv")
    assert list(saved.columns) == ["cubes", "positions", "colors", "moves"]
    assert list(saved["cubes"]) == [6, 7, 8, 9, 9, 9, 10, 10, 10]
    assert pw.verify(pw.load(tmp_path / "out/batch.csv", size=(12, 6))) == []
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "out/batch.pdf").pages)
    assert ("gray" in text, "green" in text) == (True, False)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="'reed' is not a matplotlib color"):
        SinglePuzzle(6, ["reed", "blue"], 3, (6, 6))
    with pytest.raises(ValueError, match=r"generate\(\) first"):
        SinglePuzzle(6, ["red", "blue"], 3, (6, 6)).solve()
