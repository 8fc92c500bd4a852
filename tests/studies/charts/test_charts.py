from itertools import pairwise

import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import puzzlewidgets as pw
from puzzlewidgets import match3
from tests.studies.test_rates import statuses


@pytest.fixture(scope="module")
def table():
    vary = {"size": [(4, 4), (10, 10)], "blocks": [6, 7, 8]}
    return pw.sweep(match3, vary=vary, colors=2, max_moves=3, samples=20, progress=False)


@pytest.fixture
def ax():
    return Figure().subplots()


def test_the_heatmap_shows_each_rate(table, ax):
    assert pw.plot_heatmap(table, x="size", y="blocks", ax=ax) is ax
    rates = pw.solvability(table, by=["blocks", "size"])["rate"]
    assert [text.get_text() for text in ax.texts] == [f"{rate:.0%}" for rate in rates]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["4×4", "10×10"]


def test_the_heatmap_never_shows_unknown_as_impossible(ax):
    table = pd.concat([statuses(0, 0, 5, x=1, y=1), statuses(1, 1, 1, x=2, y=1)])
    pw.plot_heatmap(table, x="x", y="y", ax=ax)
    assert sorted(text.get_text() for text in ax.texts) == ["50%?", "?"]


def test_rate_curves_carry_their_intervals(table, ax):
    pw.plot_rates(table, x="size", hue="blocks", ax=ax)
    rates = pw.solvability(table[table["blocks"] == 8], by="size")
    assert list(ax.lines[-1].get_ydata()) == list(rates["rate"])
    assert set(ax.collections[-1].get_paths()[0].vertices[:, 1]) == {*rates["low"], *rates["high"]}


def test_lengths_and_effort(table, ax):
    pw.plot_lengths(table, ax=ax)
    shares = table["fewest"].value_counts(normalize=True).sort_index()
    assert [bar.get_height() for bar in ax.patches] == pytest.approx(list(shares))
    ax = pw.plot_effort(table, ax=Figure().subplots())
    medians = table.groupby("fewest")["expanded"].median()
    assert list(ax.lines[0].get_ydata()) == pytest.approx(list(medians))


def test_a_missing_column_is_named(table, ax):
    with pytest.raises(ValueError, match="no column 'colours'"):
        pw.plot_rates(table, x="colours", ax=ax)


def test_the_slider_redraws_the_chart(table):
    chart = pw.ChartSlider(table, pw.plot_rates, over="blocks", x="size")
    before = chart.image.value
    chart.slider.value = 6
    assert chart.image.value != before
    assert chart.status.text == ""


def words(ax):
    return " ".join(" ".join(text.get_text() for text in ax.figure.findobj(Text)).split())


CHARTS = {
    "heatmap": (pw.plot_heatmap, {"x": "blocks", "y": "colors"}),
    "rates": (pw.plot_rates, {"x": "blocks"}),
    "lengths": (pw.plot_lengths, {"hue": "blocks"}),
    "effort": (pw.plot_effort, {"hue": "blocks"}),
}


@pytest.mark.parametrize(("chart", "options"), CHARTS.values(), ids=CHARTS)
def test_a_chart_says_what_it_pools_and_facets_undo_that(table, ax, chart, options):
    assert "Pooled over size." in words(chart(table, ax=ax, **options))
    axes = chart(table, col="size", row="max_moves", log=True, ax=Figure().subplots(), **options)
    assert [panel.get_title() for panel in axes[0]] == [
        "Moves allowed = 3, Size = 4×4",
        "Moves allowed = 3, Size = 10×10",
    ]
    assert "Pooled" not in words(axes[0, 0])
    assert axes[0, 1].get_yscale() == ("linear" if chart is pw.plot_heatmap else "log")


def test_each_facet_shows_its_own_rows(table, ax):
    axes = pw.plot_rates(table, x="blocks", row="size", ax=ax)
    drawn = [rate for panel in axes[:, 0] for rate in panel.lines[0].get_ydata()]
    assert drawn == list(pw.solvability(table, by=["size", "blocks"])["rate"])


@pytest.mark.parametrize(
    ("chart", "options"),
    [(pw.plot_rates, {"x": "max_moves"}), (pw.plot_lengths, {}), (pw.plot_effort, {})],
)
def test_panels_share_one_legend(table, ax, chart, options):
    first, last = chart(table, hue="blocks", col="size", ax=ax, **options)[0]
    assert first.get_legend() is None
    assert [text.get_text() for text in last.get_legend().get_texts()] == ["6", "7", "8"]


def looks(ax):
    return {line.get_label(): (line.get_color(), line.get_marker()) for line in ax.lines}


def test_a_series_keeps_its_color_where_another_is_missing(table, ax):
    small = table["size"].isin([(4, 4)])
    table = table[small | (table["blocks"] > 6)]
    whole, part = pw.plot_rates(table, x="max_moves", hue="blocks", col="size", ax=ax)[0]
    assert len(looks(part)) == 2
    assert looks(part).items() < looks(whole).items()
    whole, part = Figure().subplots(2)
    pw.plot_rates(table, x="size", hue="blocks", ax=whole)
    pw.plot_effort(table[table["blocks"] > 6], hue="blocks", ax=part)
    assert looks(part).items() < looks(whole).items()
    seen = []

    def chart(rows, **options):
        seen.append(looks(pw.plot_rates(rows, **options)))

    pw.ChartSlider(table, chart, over="size", x="max_moves", hue="blocks").slider.value = (4, 4)
    assert seen[0].items() < seen[1].items()


def test_rare_rates_show_on_a_log_scale(ax):
    table = pd.concat([statuses(n, 5000 - n, x=n, y=1) for n in (0, 1, 6, 21)])
    pw.plot_heatmap(table, x="x", y="y", log=True, ax=ax)
    assert [text.get_text() for text in ax.texts] == ["0%", "0.02%", "0.12%", "0.42%"]
    mesh = ax.collections[0]
    assert min(mesh.norm(mesh.get_array()).ravel()[1:]) > 0
    ax = pw.plot_rates(table, x="x", log=True, ax=Figure().subplots())
    assert 0 < ax.get_ylim()[0] < 0.0002 < 0.0042 < ax.get_ylim()[1] < 0.05
    assert "▼ No board was solved" in words(ax)


def test_thin_unfinished_and_impossible_cells_differ(ax):
    vary = {"blocks": [6, 9, 10], "colors": [2, 3]}
    with pytest.warns(UserWarning, match="Skipped"):
        table = pw.sweep(match3, vary=vary, max_moves=0, samples=30, workers=1, progress=False)
    pw.plot_heatmap(table.head(95), x="blocks", y="colors", ax=ax)
    assert [text.get_text() for text in ax.texts] == ["0%", "0%", "0%", "×", "0%", "…"]
    assert [patch.get_xy() for patch in ax.patches if patch.get_hatch()] == [(2, 0)]
    for note in ("fewer than 30 boards", "No such board can exist", "No boards in the table"):
        assert note in words(ax)


def test_a_board_under_several_move_limits_has_one_length(ax):
    table = pd.DataFrame({"puzzle": list("aab"), "max_moves": [1, 2, 2], "fewest": [1, 1, 2]})
    assert [bar.get_height() for bar in pw.plot_lengths(table, ax=ax).patches] == [0.5, 0.5]


def test_a_switch_or_a_text_with_dollars_is_drawn_as_words(ax):
    table = pd.concat([statuses(1, 1, on=on, who="$\\x$") for on in (False, True)])
    pw.plot_rates(table, x="on", hue="who", ax=ax).figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_xticklabels()] == ["False", "True"]


@pytest.mark.parametrize(
    "chart, options",
    [
        (pw.plot_rates, {"x": "blocks", "log": True}),
        (pw.plot_rates, {"x": "blocks", "hue": "colors", "col": "size"}),
        (pw.plot_heatmap, {"x": "blocks", "y": "colors"}),
        (pw.plot_effort, {}),
    ],
)
def test_nothing_is_cut_off_in_a_figure_as_wide_as_a_journals_column(table, chart, options):
    figure = Figure((3.4, 2.0))
    chart(table, ax=figure.subplots(), **options)
    figure.draw_without_rendering()
    drawn = figure.get_tightbbox()
    assert 0 <= drawn.x0 < drawn.x1 <= 3.4
    assert 0 <= drawn.y0 < drawn.y1 <= 2.0


def test_margins_that_were_set_are_kept(table, ax):
    ax.figure.subplots_adjust(left=0.4)
    pw.plot_rates(table, x="blocks", ax=ax).figure.draw_without_rendering()
    assert ax.get_position().x0 == pytest.approx(0.4)


def test_hatching_takes_the_ink_that_shows_on_its_cell(ax):
    table = pd.DataFrame({"status": ["solved", "impossible"], "x": [1, 2], "y": 1})
    pw.plot_heatmap(table, x="x", y="y", ax=ax)
    on_dark, on_light = (patch.get_edgecolor()[0] for patch in ax.patches)
    assert on_light < 0.2 < 0.8 < on_dark


@pytest.mark.parametrize(
    ("inches", "columns", "full"), [(3.4, 5, "100%"), (3.4, 16, "100"), (7, 10, "100%")]
)
def test_a_heatmaps_labels_fit_its_cells(inches, columns, full):
    table = pd.DataFrame({"blocks": range(6, 6 + columns), "colors": 1, "status": "solved"})
    figure = Figure((inches, 2.4), dpi=300)
    ax = pw.plot_heatmap(table, x="blocks", y="colors", ax=figure.subplots())
    figure.draw_without_rendering()
    assert [label.get_text() for label in ax.texts] == [full] * columns
    assert max(label.get_window_extent().width for label in ax.texts) < ax.bbox.width / columns
    ticks = ax.get_xticklabels()
    assert all(tick.get_text() == f"{tick.get_position()[0] + 5.5:g}" for tick in ticks)
    boxes = [tick.get_window_extent() for tick in ticks]
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


def test_a_curve_breaks_where_no_board_was_decided(ax):
    table = pd.concat([statuses(1, 1, x=1), statuses(0, 0, 2, x=2), statuses(2, 0, x=3)])
    pw.plot_rates(table, x="x", ax=ax)
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 0.5]], [[3, 1]]]


def test_a_note_stays_under_its_chart_on_a_shared_axis(table):
    figure = Figure(layout="constrained")
    upper, lower = figure.subplots(2, sharex=True)
    pw.plot_rates(table, x="blocks", ax=upper)
    figure.draw_without_rendering()
    (note,) = upper.artists
    assert lower.bbox.y1 < note.get_window_extent().y0 < upper.bbox.y0


def test_bars_keep_their_width_where_lengths_are_far_apart(ax):
    pw.plot_lengths(pd.DataFrame({"fewest": [2, 7]}), ax=ax)
    assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx([2, 7])
    assert [bar.get_width() for bar in ax.patches] == pytest.approx([0.85, 0.85])
