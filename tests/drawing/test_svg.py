from dataclasses import replace
from xml.etree import ElementTree

import pytest

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Cell, Look, Mark, Scene
from puzzlewidgets.drawing import canvas, markup, palette
from puzzlewidgets.drawing.svg import scenes_svg

SVG = "{http://www.w3.org/2000/svg}"
FIGURES = {SVG + "rect", SVG + "circle", SVG + "text"}
BOARD = match3.parse(".RR/.BB/.BR")
SCENES = [game.GAME.sample(seed=1).scene() for game in (match3, kanoodle, blockgrid)]
SCENES += [
    kanoodle.PYRAMID.scene(),
    BOARD.scene().marked([(0, 1)], "clear").marked([(1, 1)], "move"),
]


def parsed(scenes, heading=""):
    return ElementTree.fromstring(scenes_svg(scenes, heading).encode())


@pytest.mark.parametrize("scene", SCENES, ids=repr)
def test_it_paints_each_shape_that_matplotlib_does_inside_its_box(scene):
    scene = scene.captioned("")
    svg = parsed([scene])
    width, height = svg.get("width"), svg.get("height")
    assert svg.get("viewBox") == f"0 0 {width} {height}"
    figures = [part for part in svg.iter() if part.tag in FIGURES]
    assert len(figures) == len(canvas.shapes(scene).get_paths())
    for figure in figures:
        left = float(figure.get("x") or figure.get("cx"))
        top = float(figure.get("y") or figure.get("cy"))
        assert 0 < left < float(width) - float(figure.get("width", 0))
        assert 0 < top < float(height) - float(figure.get("height", 0))


def test_it_is_small_and_suits_either_theme():
    svg = scenes_svg([BOARD.scene()])
    assert len(svg) < 2500
    assert palette.EMPTY_CELL not in svg
    assert palette.FOR_ANY_THEME[palette.EMPTY_CELL] in svg


def test_a_long_caption_wraps_and_is_the_title():
    caption = "A caption that is much wider than its little board, " + "W" * 30
    svg = parsed([Scene((1, 1), caption=caption)])
    lines = [line.text for line in svg.iter(SVG + "text")]
    assert "".join(lines).replace(" ", "") == caption.replace(" ", "")
    assert max(13 * markup.text_width(line) for line in lines) < float(svg.get("width"))
    assert svg.find(SVG + "title").text == caption


@pytest.mark.parametrize("words", ['"/><script>x</script>', "&\x00\x1b\ud800\uffff", "url(a.svg)"])
def test_whatever_a_user_wrote_stays_text(words):
    scene = Scene((2, 2), (Cell("a", (0, 0), Look(words, words, words)),), caption=words)
    scene = replace(scene, marks=(Mark((1, 1), "hint", words),), labels=(((0, 0), words),))
    svg = parsed([scene], heading=words)
    assert {part.tag for part in svg.iter()} <= FIGURES | {SVG + "svg", SVG + "title", SVG + "g"}
    assert all(part.get("fill", "#").startswith("#") for part in svg.iter())


def test_a_heading_needs_no_scenes():
    assert parsed([], "Nothing yet").find(SVG + "title").text == "Nothing yet"


def test_a_bare_position_shows_as_svg_with_a_png_beside_it():
    assert BOARD._repr_svg_() == scenes_svg([BOARD.scene()])
    assert BOARD._repr_png_()[0].startswith(b"\x89PNG")
