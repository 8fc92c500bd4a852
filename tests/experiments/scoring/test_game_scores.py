import json
from pathlib import Path

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3

SAMPLE = Path(__file__).parent / "samples" / "game_log_v2.jsonl"
EXPERIMENT = SAMPLE.with_name("log_v1.jsonl")
LINES = SAMPLE.read_text().splitlines()
GAME_COLUMNS = ["chapter", "number", "attempt", "hints"]


def written(path, lines):
    path.write_text("\n".join(lines) + "\n")
    return path


def test_a_version_2_log_gives_a_row_for_each_attempt():
    scores = pw.score(SAMPLE).astype(object)
    found = scores.where(scores.notna(), None).to_dict("list")
    expected = {
        "trial": [1, 2, 3, 4],
        "id": [10, 10, 30, 10],
        "chapter": [1, 1, 3, 1],
        "number": [1, 1, 1, 1],
        "attempt": [1, 2, 1, 3],
        "outcome": ["retried", "solved", "left", "unfinished"],
        "moves": [2, 2, 0, 1],
        "hints": [0, 1, 1, 0],
        "excess_moves": [None, 0, None, None],
        "first_move_ms": [129.3, 188.6, None, 84.5],
        "total_ms": [338.2, 330.3, 91.1, None],
        "first_error": [2, None, None, None],
        "interrupted": [False, True, False, False],
        "undos": [0, 0, 0, 1],
    }
    assert {name: found[name] for name in expected} == expected


def test_an_experiments_rows_have_the_games_columns_only_beside_a_game():
    alone = pw.score(EXPERIMENT)
    both = pw.score([EXPERIMENT, SAMPLE])
    assert list(both) == [*alone, *GAME_COLUMNS]
    assert both[GAME_COLUMNS].head(len(alone)).isna().all(axis=None)
    assert both[list(alone)].head(len(alone)).to_csv() == alone.to_csv()


def test_a_growing_log_is_scored_once_and_the_page_beside_it_is_ignored(tmp_path):
    for length in 1, 7, len(LINES):
        written(tmp_path / f"log {length}.jsonl", LINES[:length])
    pw.save(match3.parse("G.G.G"), tmp_path / "game.html", mode="game", answers=True)
    with pytest.warns(UserWarning, match="scored only there") as caught:
        scores = pw.score(tmp_path)
    assert len(caught) == 2
    assert scores.drop(columns="log").equals(pw.score(SAMPLE).drop(columns="log"))


def test_a_log_with_no_move_or_hint_gives_no_row(tmp_path):
    with pytest.warns(UserWarning, match="gives no row"):
        scores = pw.score(written(tmp_path / "log.jsonl", LINES[:2]))
    assert scores.empty
    assert list(scores)[-4:] == GAME_COLUMNS


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_scores_save_and_load_back(tmp_path, suffix):
    scores = pw.score(SAMPLE)
    pw.save(scores, path := tmp_path / f"scores{suffix}")
    pd.testing.assert_frame_equal(pw.load(path)[list(scores)], scores, check_dtype=False)


@pytest.mark.parametrize(
    ("edited", "change", "blamed", "why"),
    [
        (3, {"move": "r1c0-left"}, 3, ""),
        (4, {"position": "...../....."}, 4, "Its position"),
        (5, {"outcome": "solved"}, 5, "Its outcome"),
        (5, {"event": "move", "move": "r1c0-right"}, 5, "No moves are left"),
        (5, {"event": "give up", "outcome": "gave up"}, 5, "no event called 'give up'"),
        (5, {"ms": 1}, 5, "clock goes back"),
        (6, {"event": "hint", "move": "r1c0-right"}, 6, 'begins with "shown"'),
        (6, {"trial": 4}, 6, "trial must be"),
        (7, {"move": "r0c0-left"}, 7, ""),
        (7, {"trial": 2}, 7, "Its trial"),
        (7, {"chapter": 3}, 7, "Its chapter"),
        (1, {"answers": False}, 7, "gives no hints"),
        (1, {"undo": False}, 19, "cannot be taken back"),
        (1, {"trials": [{"id": "10"}]}, 1, "It has no 'chapter'"),
    ],
)
def test_a_tampered_log_is_refused_with_its_line(tmp_path, edited, change, blamed, why):
    lines = list(LINES)
    lines[edited - 1] = json.dumps(json.loads(lines[edited - 1]) | change)
    with pytest.raises(ValueError, match=rf"log\.jsonl, line {blamed}, does not replay\. .*{why}"):
        pw.score(written(tmp_path / "log.jsonl", lines))


def test_a_failed_attempt_cannot_be_cut_out(tmp_path):
    with pytest.raises(ValueError, match=r"line 2, does not replay\. Its visit is 2"):
        pw.score(written(tmp_path / "log.jsonl", [LINES[0], *LINES[5:]]))


def test_a_later_version_is_refused(tmp_path):
    header = json.dumps(json.loads(LINES[0]) | {"format_version": 3})
    with pytest.raises(ValueError, match=r"format version 3\. Upgrade"):
        pw.score(written(tmp_path / "log.jsonl", [header, *LINES[1:]]))
