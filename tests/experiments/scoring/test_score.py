import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.play.simulate import simulate
from tests.release import stored

SAMPLE = Path(__file__).parent / "samples" / "log_v1.jsonl"
LINES = SAMPLE.read_text().splitlines()


def test_a_version_1_log_scores():
    scores = pw.score(SAMPLE).astype(object)
    found = scores.where(scores.notna(), None).to_dict("list")
    expected = {
        "participant": ["007"] * 4,
        "trial": [1, 2, 3, 4],
        "outcome": ["solved", "gave up", "timeout", "unfinished"],
        "moves": [3, 2, 0, 1],
        "excess_moves": [1, None, None, None],
        "first_move_ms": [1500.5, 21_000, None, 700],
        "total_ms": [5000, 30_000, 60_000, None],
        "first_error": [1, 2, None, None],
        "interrupted": [False, True, False, False],
        "undos": [1, 0, 0, 0],
        "fewest": [2, 2, 1, 2],
    }
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_scores_save_and_load_back(tmp_path, suffix):
    scores = pw.score(SAMPLE)
    pw.save(scores, path := tmp_path / f"scores{suffix}")
    pd.testing.assert_frame_equal(pw.load(path)[list(scores)], scores, check_dtype=False)


@pytest.mark.parametrize(
    ("line", "change", "message"),
    [
        (3, {"move": "r0c1-left"}, "not a legal move"),
        (3, {"position": "GGG.."}, "position is 'GGG..'"),
        (3, {"outcome": "solved"}, "outcome is 'solved'"),
        (3, {"participant": "008"}, "participant is '008'"),
        (3, {"puzzle": "R.R.R"}, "puzzle is"),
        (3, {"trial": 2}, "trial 1 has not ended"),
        (3, {"trial": 9}, "trial must be"),
        (3, {"event": "hint"}, "no event called 'hint'"),
        (3, {"event": "timeout"}, "before the time limit"),
        (3, {"ms": 60_000}, "after the time limit"),
        (3, {"ms": "soon"}, "ms must be a number"),
        (3, {"time": None}, ""),
        (4, {"ms": 1}, "goes back"),
        (2, {"event": "hidden"}, 'begins with "shown"'),
        (7, {"trial": 1}, "already ended"),
        (1, {"trials": [{}]}, "It has no 'game'"),
        (1, {"participant": None}, "participant must be a name"),
    ],
)
def test_a_line_that_does_not_replay_is_named(tmp_path, line, change, message):
    lines = list(LINES)
    lines[line - 1] = json.dumps(json.loads(lines[line - 1]) | change)
    (path := tmp_path / "bad.jsonl").write_text("\n".join(lines))
    with pytest.raises(ValueError, match=f"bad.jsonl, line {line}, does not replay.*{message}"):
        pw.score([SAMPLE, path])


def test_every_bad_file_is_reported_at_once(tmp_path):
    texts = {"a": "\n".join([*LINES[:3], "{", *LINES[3:]]), "b": "id,puzzle\n", "c": ""}
    texts["d"] = LINES[0].replace('"format_version": 1', '"format_version": 2')
    for name, text in texts.items():
        (tmp_path / f"{name}.jsonl").write_text(text)
    faults = r"(?s)Line 4 of .*a.jsonl.*b.jsonl is not an exp.*c.jsonl is empty.*d.jsonl has format"
    with pytest.raises(ValueError, match=faults):
        pw.score(tmp_path)


def test_a_torn_line_and_a_second_copy_are_scored_with_a_warning(tmp_path):
    (path := tmp_path / "copy.jsonl").write_text("\r\n".join(LINES)[:-20], encoding="utf-8-sig")
    with pytest.warns(UserWarning) as caught:
        assert len(pw.score([SAMPLE, path])) == 8
    torn, twice = (str(warning.message) for warning in caught)
    assert f"line {len(LINES)}, is cut short" in torn
    assert "both logs of '007'" in twice


def test_a_limit_leaves_blanks_and_says_so():
    with pytest.warns(UserWarning, match="blank for want of an answer"):
        scores = pw.score(SAMPLE, time_limit=0)
    assert scores["first_error"].isna().all()
    assert scores["outcome"][0] == "solved"


@pytest.mark.parametrize("game", [match3, kanoodle, blockgrid], ids=lambda game: game.GAME.name)
def test_simulated_participants_score_as_their_skill_says(tmp_path, game):
    form = pw.build_set(game, {3: 4}, seed=0)
    for name, skill in ("best", 1), ("worst", 0):
        simulate(form, participant=name, log=tmp_path / f"{name}.jsonl", skill=skill, shuffle=True)
    best, worst = (rows for _, rows in pw.score(tmp_path).groupby("participant"))
    assert set(best["source"]) == {"simulated"}
    assert sorted(best["id"]) == sorted(form["id"])
    assert list(best["excess_moves"]) == [0] * 4
    assert best["first_error"].isna().all()
    assert worst["first_error"].notna().any()


def test_a_simulation_replaces_only_a_simulation(tmp_path):
    board, log = match3.parse("G.G.G"), tmp_path / "log.jsonl"
    for skill in 0, 1:
        simulate(board, participant="007", log=log, skill=skill, max_moves=4)
        assert pw.score(log)["first_error"].isna().all() == skill
    log.write_bytes(SAMPLE.read_bytes())
    with pytest.raises(ValueError, match="another task"):
        simulate(board, participant="007", log=log)
    assert log.read_bytes() == SAMPLE.read_bytes()


def test_a_folder_gives_its_logs_under_any_name(tmp_path):
    for name in "a.jsonl", "b.jsonl.txt", "c.csv":
        simulate(match3.parse("G.G.G"), participant=name[0], log=tmp_path / name)
    pw.save(pw.score(tmp_path), tmp_path / "scores.json")
    (tmp_path / "._a.jsonl").write_bytes(b"\0\5\26\7")
    assert list(pw.score(tmp_path)["participant"]) == ["a", "b", "c"]
    assert list(pw.score(tmp_path / "[ab].*")["participant"]) == ["a", "b"]
    with pytest.raises(FileNotFoundError):
        pw.score(tmp_path / "z*")


@pytest.mark.parametrize("ids", [[0, 1], [10**18 + 1, -2], [0.0, 1.5], ["0", "007"], [7, "seven"]])
def test_ids_come_back_as_they_went_in(tmp_path, ids):
    form = pd.DataFrame({"id": ids, "game": "match3", "puzzle": ["G.G.G", "RR..R"]})
    scores = pw.score(simulate(form, participant="p", log=tmp_path))
    pd.testing.assert_series_equal(scores["id"], form["id"])
    assert len(scores.merge(form, on="id")) == 2


def test_a_released_log_takes_its_numeric_ids_from_a_new_one(tmp_path):
    folder = shutil.copytree(Path(stored.__file__).with_name("218f3b1") / "logs", tmp_path / "logs")
    assert set(map(type, pw.score(folder)["id"])) == {str}
    simulate(stored.form(), participant="new", log=folder, **stored.TASK)
    joined = pw.score(folder).merge(stored.form(), on=["id", "puzzle"])
    assert joined.groupby("participant").size().tolist() == [3, 2, 2]


@pytest.mark.parametrize("folder", ["", "logs", "wave.1/"])
def test_a_log_may_be_sent_to_a_folder(tmp_path, folder):
    board, log = match3.parse("G.G.G"), f"{tmp_path}/{folder}"
    experiment = pw.Experiment(board, participant="p_1", log=log, practice=False)
    experiment.close()
    assert experiment.path == tmp_path / folder / "p_1.jsonl"
    simulate(board, participant="sim", log=log)
    with pytest.warns(UserWarning, match="p_1.jsonl has no trial"):
        assert list(pw.score(log)["participant"]) == ["sim"]
