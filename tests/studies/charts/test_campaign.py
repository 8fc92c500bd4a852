import math
from pathlib import Path

import pandas as pd
import pytest
import seaborn as sns
from matplotlib import style
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import puzzlewidgets as pw
from puzzlewidgets import match3
from puzzlewidgets.studies.campaigns.playtests import playtests
from puzzlewidgets.table.reader import read_rows
from tests.studies.campaigns.checks import build

GAME_LOG = Path(__file__).parents[2] / "experiments/scoring/samples/game_log_v2.jsonl"
IN_ORDER = [2, 3, 2, 3, 4, 3, 4, 5, 6, 5, 6, 7]


@pytest.fixture(scope="module")
def campaign():
    return build(match3, fewest=(2, 4))


def scores_of(campaign, moves):
    """Three playtesters who each take these moves. None stands for giving up."""
    outcomes = ["left" if count is None else "solved" for count in moves]
    one = pd.DataFrame(
        {"id": campaign["id"], "outcome": outcomes, "moves": [n or 1 for n in moves]}
    )
    return pd.concat([one.assign(participant=name) for name in "abc"])


def chart(campaign, **options):
    figure = Figure((9, 7), layout="constrained")
    axes = pw.plot_campaign(campaign, ax=figure.subplots(), **options)
    figure.draw_without_rendering()
    return axes


def points(ax, label):
    return [p for dots in ax.collections if dots.get_label() == label for p in dots.get_offsets()]


def texts(ax):
    return [text for text in ax.figure.findobj(Text) if text.get_text() and text.get_visible()]


def words(ax):
    return " ".join(text.get_text() for text in texts(ax)).replace("\n", " ")


def test_the_curve_is_in_the_order_of_play_with_harder_higher(campaign):
    lengths, chances = chart(campaign[::-1])
    assert list(lengths.lines[0].get_ydata()) == list(campaign["fewest"])
    drawn = chances.collections[0].get_offsets()[:, 1]
    assert list(drawn) == pytest.approx(list(campaign["random_win_chance"]))
    assert (chances.get_yscale(), chances.yaxis_inverted()) == ("log", True)
    assert [label.get_text() for label in chances.get_xticklabels()] == ["1", "2", "3"]
    assert not chart(campaign, by="tempting_moves")[1].yaxis_inverted()


@pytest.mark.parametrize(
    ("changes", "marked"),
    [
        ({}, []),
        ({0: 20}, [0]),
        ({2: None}, [2]),
        ({5: 30, 8: None}, [5, 8]),
        ({11: 2}, [11]),
        ({10: None, 11: None}, []),
    ],
)
def test_only_the_levels_that_are_out_of_order_are_marked(campaign, changes, marked):
    moves = [changes.get(place, usual) for place, usual in enumerate(IN_ORDER)]
    panel = chart(campaign, scores=scores_of(campaign, moves))[2]
    assert [x for x, _ in points(panel, "Out of order")] == marked
    names = ", ".join(f"{place // 4 + 1}-{place % 4 + 1}" for place in marked)
    assert (f"(chapter-level): {names}." if marked else "No level is out of order") in words(panel)


def test_a_playtesters_attempts_add_up_until_a_win_without_a_hint(campaign):
    attempts = [
        ("retries", "retried", 2, 0),
        ("retries", "solved", 2, 0),
        ("retries", "solved", 2, 1),
        ("is helped", "solved", 2, 1),
        ("gives up", "left", 1, 0),
        ("stops", "unfinished", 1, 0),
    ]
    scores = pd.DataFrame(attempts, columns=["participant", "outcome", "moves", "hints"])
    (result,) = playtests(read_rows(campaign), scores.assign(id=campaign["id"][0])).values()
    assert result.moves == [4, math.inf, math.inf]


def test_old_logs_join_a_repaired_campaign(campaign):
    repaired = pw.build_campaign(match3, keep=campaign, vertical=True, progress=False)
    panel = chart(repaired, scores=scores_of(campaign, IN_ORDER))[2]
    before = dict(zip(campaign["id"], IN_ORDER, strict=True))
    expected = repaired["former_id"].dropna().map(before)
    assert {x: round(y) for x, y in points(panel, "Median")} == expected.to_dict()
    assert f"{len(expected)} levels are from before the repair" in words(panel)


def test_old_logs_join_after_a_second_repair_too(campaign):
    scores = scores_of(campaign, IN_ORDER).merge(campaign[["id", "game", "puzzle"]])
    first = pw.build_campaign(match3, keep=campaign, vertical=True, progress=False)
    second = pw.build_campaign(match3, keep=first, progress=False)
    assert list(playtests(read_rows(second), scores)) == list(first["former_id"].dropna().index)


def test_a_real_games_log_is_charted():
    scores = pw.score(GAME_LOG)
    levels = scores.drop_duplicates("id")[["id", "game", "puzzle", "chapter", "number"]]
    campaign = pw.tabulate(levels).assign(id=list(levels["id"]))
    assert points(chart(campaign, scores=scores)[2], "One playtester")


def test_one_level_that_nobody_won(campaign):
    panel = chart(campaign[:1], scores=scores_of(campaign[:1], [None]))[2]
    assert [y for _, y in points(panel, "Median")] == pytest.approx([panel.get_yticks()[-1]])


def test_it_follows_the_theme_and_stays_in_its_figure(campaign):
    scores = scores_of(campaign, [None, *IN_ORDER[1:]])
    with style.context("dark_background"):
        sns.set_context("talk")
        ax = pw.plot_campaign(campaign, scores=scores)[0]
        ax.figure.draw_without_rendering()
    assert {to_hex(text.get_color()) for text in texts(ax)} == {"#ffffff"}
    assert ax.figure.bbox_inches.count_contains(ax.figure.get_tightbbox().corners()) == 4


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (lambda table: table.drop(columns="chapter"), "there is no chapter.*build_campaign"),
        (lambda table: table.assign(number=1), "4 puzzles have chapter 1 and number 1"),
        (lambda table: table.assign(chapter="Forest"), "chapter must be a whole number.*'Forest'"),
        (lambda table: table.drop(columns="random_win_chance"), "no number for random_win_chance"),
        (lambda table: table.assign(id=range(12)), "No attempt in the scores"),
    ],
)
def test_what_cannot_be_charted_is_named(campaign, change, advice):
    with pytest.raises(ValueError, match=advice):
        chart(change(campaign), scores=scores_of(campaign, IN_ORDER))
