import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgba
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import PuzzleBatch, SinglePuzzle, frontend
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


def test_a_program_that_sets_its_own_board():
    """The values are those that puzzlegen 0.1.11 gave for this program."""
    puzzle = frontend.SinglePuzzle(6, ["red", "blue"], 3, (6, 5))
    assert (puzzle.solution, puzzle.grid.grid_size, puzzle.grid.min_nb_moves) == (None, (6, 5), 3)
    blocks = {(5, column): frontend.Block("red") for column in (0, 1, 3)}
    puzzle.grid.change_set_blocks(set_blocks=blocks)
    for block in blocks.values():
        block.set_color(color="green")
    assert puzzle.solve() is puzzle.solution
    assert str(puzzle.solution) == (
        "{'set_blocks_history': [{(5, 0): <Color: green>, (5, 1): <Color: green>, "
        "(5, 3): <Color: green>}, {}], 'moves_types_history': ['move_left', ''], "
        "'moved_blocks_history': [(5, 3), ()], 'rounds_number_history': [1, 2], "
        "'puzzle_states_history': [1, 3]}"
    )
    blocks[5, 0].set_color("blue")
    assert (puzzle.solve(), puzzle.solution) == (None, None)
    puzzle.grid.grid_size = (6, 3)
    with pytest.raises(ValueError, match=r"\(5, 3\) is outside grid_size"):
        puzzle.solve()


def test_a_batch_lists_its_solutions_by_length(tmp_path):
    batch = frontend.PuzzleBatch((6, 8), (2, 2), ["gray", "red"], 4, (12, 6), seed=1)
    assert batch.generated is False
    batch.generate()
    assert batch.generated is True
    assert list(batch.batch) == [f"solvable_in_{n}_moves" for n in (1, 2, 3, 4)]
    found = [
        (moves, len(solution["moves_types_history"]) - 1, size)
        for moves, entries in enumerate(batch.batch.values(), 1)
        for solution, size in entries
    ]
    batch.save_csv(filename=tmp_path / "a.csv")
    assert found == [(n, n, (12, 6)) for n in sorted(pd.read_csv(tmp_path / "a.csv")["moves"])]
    batch.save_csv(path=tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()
    batch.save_pdf(filename=tmp_path / "a.pdf")
    assert len(PdfReader(tmp_path / "a.pdf").pages) > 1
    with pytest.raises(TypeError, match="filename="):
        batch.save_csv()


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="'reed' is not a matplotlib color"):
        SinglePuzzle(6, ["reed", "blue"], 3, (6, 6))
    with pytest.raises(ValueError, match=r"generate\(\) first"):
        SinglePuzzle(6, ["red", "blue"], 3, (6, 6)).solve()
