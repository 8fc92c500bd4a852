import base64
import io

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

from puzzlewidgets import match3
from tests.lesson.course import ANSWERS


def luminance(color):
    parts = [part / 255 for part in color[:3]]
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_a_notebook_gets_color_and_a_board_but_nothing_on_stderr(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    sources = [
        f"from puzzlewidgets import lesson\n{ANSWERS['neighbors']}",
        "lesson.check_neighbors(neighbors)",
        "lesson.check_neighbors(lambda board: [])",
        "lesson.check_neighbors(lambda board: ...)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, coalesce_streams=True).execute()
    _, [right], [wrong, picture], [blank] = (cell.outputs for cell in notebook.cells)
    assert {right.name, wrong.name, blank.name} == {"stdout"}
    assert right.text.startswith("\x1b[32m✓ ")
    assert wrong.text.startswith("\x1b[31m✗ ")
    assert wrong.text.endswith("\x1b[0m\n")
    assert blank.text.startswith("Not answered")
    image = Image.open(io.BytesIO(base64.b64decode(picture.data["image/png"])))
    assert image.getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("page", ["#ffffff", "#111111"])
def test_a_boards_caption_and_empty_cells_suit_either_theme(page):
    png, _ = match3.parse(".../...").scene().captioned("The board that fails")._repr_png_()
    picture = Image.open(io.BytesIO(png))
    paper = Image.new("RGBA", picture.size, page)
    ground = luminance(paper.getpixel((0, 0))) + 0.05
    contrasts = []
    for _, color in sorted(Image.alpha_composite(paper, picture).getcolors(10_000), reverse=True):
        shade = luminance(color) + 0.05
        contrasts.append(max(shade / ground, ground / shade))
    assert 1.1 < max(contrasts[:2]) < 1.5  # the commonest two are the page and the empty cells
    assert max(contrasts) > 4  # the caption
