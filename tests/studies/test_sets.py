import threading
import time

import pytest
from pandas.testing import assert_frame_equal
from pypdf import PdfReader

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3


def build(order, **options):
    return pw.build_set(match3, order, progress=False, **options)


def keys(table):
    return {match3.GAME.canonical(match3.parse(text)) for text in table["puzzle"]}


@pytest.fixture(scope="module")
def sixty():
    return build({2: 15, 3: 24, 4: 21})


def test_a_set_is_as_ordered(sixty):
    assert sixty["fewest"].value_counts().to_dict() == {2: 15, 3: 24, 4: 21}
    assert len(keys(sixty)) == 60
    assert pw.verify(sixty) == []
    assert_frame_equal(build({2: 15, 3: 24, 4: 21}), sixty)


def test_bands_and_single_solutions():
    table = build({(0, 0.01): 4, (0.01, 1): 3}, by="random_win_chance", single_solution=True)
    assert list(table["random_win_chance"] <= 0.01) == [True] * 4 + [False] * 3
    assert list(table["band"].unique()) == ["0 to 0.01", "0.01 to 1"]
    assert set(table["shortest_solutions"]) == {1}


def test_used_puzzles_do_not_return_in_disguise():
    small = {"blocks": 6, "colors": 2, "size": (5, 5)}
    used = build({2: 10}, **small)
    disguised = [
        match3.parse("/".join(row[::-1] + "." for row in text.replace("R", "Y").split("/")))
        for text in used["puzzle"]
    ]
    assert not keys(used) & keys(build({2: 10}, exclude=disguised, **small))


def test_a_short_order_says_so_and_returns_what_it_found():
    with pytest.warns(UserWarning, match=r"fewest 1: \d+ of 500"):
        table = build({1: 500}, blocks=6, colors=2, size=(3, 3), patience=100)
    assert 0 < len(table) == len(keys(table)) < 500


def test_where_chooses_among_the_same_candidates():
    every = build({3: 12})
    few = every[every["shortest_solutions"] < every["shortest_solutions"].median()]
    table = build({3: len(few)}, where=lambda row: row["id"] in set(few["id"]))
    assert list(table["puzzle"]) == list(few["puzzle"])
    with pytest.warns(UserWarning, match="0 of 1. where turned puzzles down"):
        build({2: 1}, where=lambda row: False, patience=3)
    with pytest.raises(ValueError, match=r"asked for 'setup'.*random_win_chance"):
        build({2: 1}, where=lambda row: row["setup"])


def test_a_cancel_returns_what_was_found():
    cancel, seen = threading.Event(), []

    def third_cancels(row):
        seen.append(row)
        if len(seen) == 3:
            cancel.set()
        return True

    with pytest.warns(UserWarning, match="3 of 50. The search was cancelled"):
        assert len(build({2: 50}, cancel=cancel, where=third_cancels)) == 3


def test_the_memory_limit_reaches_the_search():
    with pytest.warns(UserWarning, match="memory limit of 10 bytes"):
        assert build({4: 1}, memory_limit=10).empty


def test_every_phase_gets_only_the_time_that_is_left():
    allowed = []

    def timed(phase):
        def run(self, *arguments, time_limit, **options):
            allowed.append(time_limit)
            time.sleep(0.01)
            return phase(self, *arguments, **options)

        return run

    game = type(match3.GAME)
    phases = {name: timed(getattr(game, name)) for name in ("candidate", "solve", "grade")}
    pw.build_set(type("Timed", (game,), phases), {2: 1}, time_limit=500, progress=False)
    assert 500 > allowed[0] > allowed[1] + 0.009 > allowed[2] + 0.018


def test_no_keyword_is_ignored():
    with pytest.raises(ValueError, match="draw='nonsense'"):
        pw.build_set(kanoodle, {3: 1}, draw="nonsense", progress=False)
    with pytest.warns(UserWarning, match="draw had no effect"):
        pw.build_set(kanoodle, {3: 1}, draw="uniform", progress=False)
    with pytest.warns(UserWarning, match="pieces had no effect"):
        pw.build_set(blockgrid, {2: 1}, pieces=5, progress=False)
    with pytest.raises(ValueError, match="need max_moves=3"):
        pw.build_set(blockgrid, {3: 1}, max_moves=2)
    with pytest.raises(TypeError, match="no parameter 'colours'"):
        build({2: 1}, colours=2)


VARIANTS = [
    (match3, {"vertical": True}),
    (match3, {"run": 4, "colors": 2}),
    (blockgrid, {"hand": 1, "goal": "place"}),
    (kanoodle, {"outline": "pyramid"}),
    (kanoodle, {"kit": "pentominoes", "outline": (6, 10)}),
    (kanoodle, {"kit": {"A": "##/#.", "B": "###/#..", "C": "##/.#/##"}, "outline": (3, 4)}),
]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("game", "rules"), VARIANTS, ids=lambda x: getattr(x, "__name__", str(x)))
def test_rules_go_through_sets_files_and_print(game, rules, tmp_path):
    table = pw.build_set(game, {2: 1}, **rules, progress=False)
    position = game.parse(table.loc[0, "puzzle"])
    declared = game.GAME.parameters.declared
    for name in rules.keys() & game.GAME.parameters.rules.keys():
        assert position.keywords()[name] == declared[name].checked(rules[name])
    assert ("|" in str(position)) == (rules.get("outline") == "pyramid")
    for suffix in "csv", "xlsx", "json":
        pw.save(table, path := tmp_path / f"set.{suffix}")
        assert_frame_equal(pw.load(path), table)
    assert pw.verify(pw.load(path)) == []
    pw.save(table, path := tmp_path / "set.pdf")
    printed = "".join(PdfReader(path).pages[0].extract_text().split())
    assert "".join(position.instructions().split()) in printed


@pytest.mark.parametrize(("game", "rule"), [(match3, {"vertical": True}), (blockgrid, {"hand": 2})])
def test_a_puzzle_is_not_excluded_by_its_twin_under_other_rules(game, rule):
    [text] = pw.build_set(game, {2: 1}, progress=False)["puzzle"]
    again = pw.build_set(game, {2: 1}, exclude=game.parse(text, **rule), progress=False)
    other = pw.build_set(game, {2: 1}, exclude=game.parse(text), progress=False)
    assert again.loc[0, "puzzle"] == text != other.loc[0, "puzzle"]


def test_several_measures_are_balanced_at_once(sixty):
    on = ["random_win_chance", "shortest_solutions", "legal_first_moves", "winning_first_moves"]

    def worst_gap(match):
        gaps = (match[f"mean {x}"].max() - match[f"mean {x}"].min() for x in on)
        return max(gap / sixty[x].std() for gap, x in zip(gaps, on, strict=True))

    match = pw.compare_forms(pw.split_forms(sixty, forms=3, on=on))
    assert match[["length 2", "length 3", "length 4"]].to_numpy().tolist() == [[5, 8, 7]] * 3
    assert worst_gap(match) < 0.1 < worst_gap(pw.compare_forms(pw.split_forms(sixty), on=on))


def test_forms_go_past_z_or_take_names(sixty):
    table = sixty.assign(fewest=3)
    match = pw.compare_forms(pw.split_forms(table, forms=30))
    assert (list(match.index[24:]), set(match["puzzles"])) == (
        ["Y", "Z", "AA", "AB", "AC", "AD"],
        {2},
    )
    named = pw.compare_forms(pw.split_forms(table, forms=["p10", "p2", "Ada"]))
    assert named["puzzles"].to_dict() == {"Ada": 20, "p2": 20, "p10": 20}
    assert list(named.index) == ["Ada", "p2", "p10"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"forms": 61}, "at least 61 puzzles"),
        ({"forms": ["Ada", "Ada"]}, "a name of its own"),
        ({"on": []}, "names no measure"),
        ({"on": ["expanded", "hardness"]}, "no column 'hardness'"),
        ({"on": ["solution"]}, "matched on numbers"),
    ],
)
def test_forms_that_cannot_be_made_say_why(sixty, options, cause):
    with pytest.raises(ValueError, match=cause):
        pw.split_forms(sixty, **options)


def test_forms_are_matched(sixty):
    match = pw.compare_forms(pw.split_forms(sixty, forms=3))
    assert (
        match[["puzzles", "length 2", "length 3", "length 4"]].to_numpy().tolist()
        == [[20, 5, 8, 7]] * 3
    )
    means = match["mean random_win_chance"]
    assert means.max() - means.min() < 0.05 * sixty["random_win_chance"].std()


def test_challenges_are_not_matched_on_their_one_solution():
    forms = pw.split_forms(pw.build_set(pw.kanoodle, {6: 6}, progress=False), forms=2)
    assert "mean expanded" in pw.compare_forms(forms)


def test_uneven_forms_keep_every_puzzle(sixty):
    with pytest.warns(UserWarning, match="do not divide"):
        assert list(pw.split_forms(sixty, forms=4)["form"].value_counts()) == [15] * 4


def test_the_browser_shows_the_row_that_is_picked(sixty):
    browser = pw.SetBrowser(sixty)
    browser.picker.index = 59
    assert (str(browser.position), browser.result.solution) == tuple(
        sixty.loc[59, ["puzzle", "solution"]]
    )
    assert browser.stepper.frames[-1].settled.solved


@pytest.mark.parametrize(
    ("column", "value", "fault"),
    [
        ("fewest", 1, "fewest is stored as 1"),
        ("status", "impossible", "stored as impossible"),
        ("solution", "r0c0-left", "stored solution fails"),
        ("winning_first_moves", 99, "winning_first_moves is stored as 99"),
        ("max_moves", 1, "Impossible within 1 move"),
    ],
)
def test_verify_finds_each_kind_of_mismatch(sixty, column, value, fault):
    table = sixty.head(3).copy()
    table.loc[1, column] = value
    faults = pw.verify(table)
    assert any(fault in line for line in faults)
    assert all(line.startswith(table.loc[1, "id"]) for line in faults)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
def test_forms_compare_the_same_after_a_file(tmp_path, suffix):
    table = build({2: 4}).assign(**{"rating, by us": [1, 5, 2, 3]})
    forms = pw.split_forms(table, forms=2, on=["rating, by us", "shortest_solutions"])
    pw.save(forms, path := tmp_path / f"forms.{suffix}")
    match = pw.compare_forms(pw.load(path))
    assert_frame_equal(match, pw.compare_forms(forms))
    means = [name for name in match if name.startswith("mean")]
    assert means == ["mean fewest", "mean rating, by us", "mean shortest_solutions"]
    assert "matched_on" not in pw.split_forms(forms, forms=2)


def test_endless_forms_are_refused():
    with pytest.raises(ValueError, match="more forms than the 2 puzzles"):
        pw.split_forms(build({2: 2}), forms=range(10**12))


@pytest.mark.parametrize("game", [match3, kanoodle, blockgrid])
@pytest.mark.parametrize("band", [2, (2, 3)])
def test_an_empty_set_has_the_usual_columns(game, band):
    full = pw.build_set(game, {band: 1}, progress=False)
    with pytest.warns(UserWarning, match="short"):
        empty = pw.build_set(game, {band: 1}, where=lambda _: False, patience=1, progress=False)
    assert_frame_equal(empty, full.head(0))
    assert set(full) <= set(pw.build_set(game, {band: 0}, progress=False))
