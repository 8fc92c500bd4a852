import csv

import pytest
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import match3

CASCADE = "G.../B.../R.../B.../B.../G.../G.RR"


@pytest.fixture(scope="module")
def table():
    return pw.tabulate(
        [match3.parse(text) for text in [CASCADE, "RB.R", *["RR.R"] * 5]], max_moves=3
    )


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_answers_have_pages_of_their_own(table, tmp_path):
    pw.save(table, tmp_path / "sheet.pdf", title=r"$\x{ <b>")
    first, second, *answers = pages(tmp_path / "sheet.pdf")
    assert r"$\x{ <b>" in first
    assert "1. Clear the board in 1 move." in first
    assert "slides" not in first + second
    assert "Cascade 1" in answers[0]
    assert "2. Impossible within 3 moves" in answers[0]


def test_answers_can_be_left_out(table, tmp_path):
    pw.save(table, tmp_path / "sheet.pdf", answers=False, per_page=12, paper="letter")
    assert len(pages(tmp_path / "sheet.pdf")) == 1


def test_an_experiment_has_tame_names_and_relative_paths(table, tmp_path):
    marked = table.assign(id="../../=évil name", **{"my notes": "x", "2nd": 1, "class": 1})
    path = pw.export_experiment(marked, tmp_path / "study")
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert all(name.isidentifier() for name in rows[0])
    assert {"puzzle_id", "my_notes", "puzzle_class"} <= rows[0].keys()
    images = sorted(tmp_path.rglob("*.png"))
    assert images == [path.parent / row["image"] for row in rows]
    assert rows[0]["image"] == "images/001_evil_name.png"
    assert images[0].read_bytes() != images[1].read_bytes()
