"""seaborn draws the charts, and they follow the user's theme."""

import io

import matplotlib
import pandas as pd
import pytest
import seaborn as sns
from matplotlib import style
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

import puzzlewidgets as pw
from puzzlewidgets import match3

CHARTS = {
    "heatmap": lambda table, ax: pw.plot_heatmap(table, x="blocks", y="colors", ax=ax),
    "rates": lambda table, ax: pw.plot_rates(table, x="blocks", hue="colors", log=True, ax=ax),
    "lengths": lambda table, ax: pw.plot_lengths(table, hue="colors", ax=ax),
    "effort": lambda table, ax: pw.plot_effort(table, hue="colors", ax=ax),
    "graph": lambda table, ax: pw.plot_graph(match3.parse(".RR/.BB/.BR"), ax=ax),
}


@pytest.fixture(autouse=True)
def no_theme():
    with style.context("default"):
        yield


@pytest.fixture(scope="module")
def table():
    """Thin and pooled, with a cell that has no solved board, so that every chart has notes."""
    vary = {"blocks": [9, 10], "colors": [2, 3], "max_moves": [3, 4]}
    table = pw.sweep(match3, vary=vary, samples=10, workers=1, progress=False)
    table.loc[(table["blocks"] == 10) & (table["colors"] == 3), "status"] = "impossible"
    return table


def drawn(name, table):
    ax = CHARTS[name](table, Figure(layout="constrained").subplots())
    ax.figure.draw_without_rendering()
    return ax


def texts(ax):
    return [text for text in ax.figure.findobj(Text) if text.get_text() and text.get_visible()]


def series_colors(ax):
    bars = [container[0].get_facecolor() for container in ax.containers]
    return [to_hex(color) for color in bars or [line.get_color() for line in ax.lines]]


@pytest.mark.parametrize(
    ("name", "function"),
    [("heatmap", "heatmap"), ("rates", "lineplot"), ("lengths", "barplot"), ("effort", "lineplot")],
)
def test_seaborn_draws_the_data(table, monkeypatch, name, function):
    real = getattr(sns, function)
    drawn_on = set()
    monkeypatch.setattr(sns, function, lambda *data, **how: drawn_on.add(real(*data, **how)))
    assert {drawn(name, table)} == drawn_on


@pytest.mark.parametrize("name", ["rates", "lengths", "effort"])
def test_series_take_the_palette_and_the_style(table, name):
    plain = drawn(name, table)
    assert series_colors(plain) == sns.color_palette("colorblind").as_hex()[:2]
    assert not plain.spines["top"].get_visible()

    sns.set_theme(style="whitegrid", palette="Set2")
    themed = drawn(name, table)
    assert series_colors(themed) == sns.color_palette("Set2").as_hex()[:2]
    assert themed.spines["top"].get_visible()
    assert all(line.get_visible() for line in themed.get_ygridlines())

    sns.set_theme(style="white")
    assert not any(line.get_visible() for line in drawn(name, table).get_ygridlines())


@pytest.mark.parametrize("name", CHARTS)
def test_every_text_takes_the_context_and_the_font_and_stays_in_the_figure(table, name):
    largest_plain = max(text.get_fontsize() for text in texts(drawn(name, table)))
    sns.set_theme("talk", font="DejaVu Serif")
    theme = {key: matplotlib.rcParams[key] for key in [*sns.axes_style(), *sns.plotting_context()]}
    ax = drawn(name, table)
    assert {text.get_fontname() for text in texts(ax)} == {"DejaVu Serif"}
    assert min(text.get_fontsize() for text in texts(ax)) > largest_plain
    assert all(matplotlib.rcParams[key] == value for key, value in theme.items())
    assert ax.figure.bbox_inches.count_contains(ax.figure.get_tightbbox().corners()) == 4


@pytest.mark.parametrize("name", CHARTS)
def test_every_text_shows_on_a_dark_background(table, name):
    style.use("dark_background")
    ax = drawn(name, table)
    in_cells = ax.texts if name == "heatmap" else []
    assert {to_hex(text.get_color()) for text in texts(ax) if text not in in_cells} == {"#ffffff"}


@pytest.mark.parametrize("sheet", ["default", "dark_background"])
def test_a_cells_number_stands_out_from_its_shade(sheet):
    style.use(sheet)
    rows = [(x, 1, "solved" if i < x else "impossible") for x in range(21) for i in range(20)]
    table = pd.DataFrame(rows, columns=["x", "y", "status"])
    ax = pw.plot_heatmap(table, x="x", y="y", ax=Figure().subplots())
    mesh = ax.collections[0]
    for text, shade in zip(ax.texts, mesh.to_rgba(mesh.get_array())[0], strict=True):
        dark, light = sorted(sns.utils.relative_luminance([to_rgb(text.get_color()), shade[:3]]))
        assert (light + 0.05) / (dark + 0.05) > 3.5  # WCAG's contrast ratio


@pytest.mark.parametrize("font", ["DejaVu Sans", "STIXGeneral", "DejaVu Sans Mono"])
def test_a_narrow_heatmaps_numbers_keep_apart_in_any_font(font):
    sns.set_theme("paper", font=font)
    table = pd.DataFrame({"blocks": range(6, 19), "colors": 1, "status": "solved"})
    figure = Figure((3.4, 2.4), dpi=600)
    ax = pw.plot_heatmap(table, x="blocks", y="colors", ax=figure.subplots())
    figure.draw_without_rendering()
    widest = max(label.get_window_extent().width for label in ax.texts)
    assert 0.7 < widest / (ax.bbox.width / len(table)) < 0.85


def test_the_slider_keeps_the_theme_that_it_was_made_in(table):
    with style.context("dark_background"):
        chart = pw.ChartSlider(table, pw.plot_rates, over="max_moves", x="blocks")
    chart.slider.value = 3
    assert Image.open(io.BytesIO(chart.image.value)).getpixel((0, 0)) == (0, 0, 0, 255)
    assert matplotlib.rcParams["figure.facecolor"] == "white"
