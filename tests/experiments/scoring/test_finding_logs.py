"""Logs as they come back from people and servers are all scored, or else named."""

import json
import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import pytest

import puzzlewidgets as pw
from puzzlewidgets import match3

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CASES = Path(__file__).parents[2] / "cases" / "logs"
SAMPLE = Path(__file__).parent / "samples" / "log_v1.jsonl"
LOG = SAMPLE.read_text()
LINES = LOG.splitlines()
OTHER = LOG.replace('"007"', '"008"')


def as_csv(log, **options):
    table = pd.DataFrame({"answer": ['said "yes"', ""], "log": ["", log], "rt": [812, 3]})
    return table.to_csv(index=False, **options)


def scored(logs, **options):
    return pw.score(logs, **options).drop(columns="log")


@pytest.mark.parametrize("logs", [CASES, CASES / "**/*", CASES.parent / "l?gs"])
def test_the_reference_folder_gives_eight_participants(logs):
    with pytest.warns(UserWarning, match="windows1252.jsonl.*Windows-1252.*encoding=") as caught:
        trials = pw.score(logs).groupby("participant").size()
    assert len(caught) == 1
    assert trials.to_dict() == dict.fromkeys(["p1", "p2", "p3", "p4", "p5é", "p6", "p7", "p8"], 2)


def test_an_encoding_applies_to_the_files_that_are_not_unicode():
    assert {"p3", "p5й"} <= set(pw.score(CASES, encoding="cp1251")["participant"])
    with pytest.raises(ValueError, match="no text encoding called 'latin-99'"):
        pw.score(CASES, encoding="latin-99")


def test_a_pattern_may_span_folders_below_one_with_brackets(tmp_path):
    folder = shutil.copytree(CASES, tmp_path / "Study [2]")
    found = pw.score(f"{folder}/**/*.jsonl", encoding="cp1252")
    assert set(found["participant"]) == {"p1", "p2", "p5é"}


FORMS = {
    "Windows line endings": LOG.replace("\n", "\r\n"),
    "old Mac line endings": LOG.replace("\n", "\r"),
    "doubled line endings": LOG.replace("\n", "\r\r\n"),
    "no line endings": LOG.replace("\n", ""),
    "on one line": LOG.replace("\n", " "),
    "in a letter": f'Hi {{name}}, "here" it is: {LOG}\n--\nSent from my phone\n',
    "indented by a mail program": "".join(f"\xa0 {line}\n" for line in LINES),
    "quoted in a reply": "".join(f"> {line}\n" for line in LINES),
    "indented": "\n".join(json.dumps(json.loads(line), indent=2) for line in LINES),
    "with sorted keys": "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in LINES),
    "as a list": f"[{', '.join(LINES)}]",
    "as a list in a record": f'{{"id": 3, "data": [{", ".join(LINES)}]}}',
    "as a string": json.dumps(LOG),
    "in nested JSON": json.dumps({"trials": [{"rt": 1}, {"log": LOG}]}, indent=1),
    "in JSON in JSON": json.dumps({"data": json.dumps([{"log": LOG}])}),
    "among other JSON": f'{{"age": 30}}\n{LOG}{{"event": "click", "time": 3}}\n',
    "in CSV": as_csv(LOG),
    "in CSV with semicolons": as_csv(LOG, sep=";"),
    "in JSON in CSV": as_csv(json.dumps({"log": LOG})),
    "after its earlier states": "".join("\n".join(LINES[:n]) + "\n" for n in (1, 6, 99, 99)),
    "padded by a crash": LOG + "\0" * 300,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_log_in_any_form_scores_as_the_clean_one(tmp_path, form):
    (tmp_path / "sent.txt").write_bytes(FORMS[form].encode())
    pd.testing.assert_frame_equal(scored(tmp_path), scored(SAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_log_in_any_unicode_scores_as_the_clean_one(tmp_path, encoding):
    (tmp_path / "sent").write_bytes(f"Voilà 😀\n{LOG}".encode(encoding))
    pd.testing.assert_frame_equal(scored(tmp_path), scored(SAMPLE))


@pytest.mark.parametrize(
    "text",
    [
        LOG.strip() + OTHER,
        f"\ufeff{LOG}\ufeff{OTHER}",
        f"From Ann:\n{LOG}\nFrom Bo:\n{OTHER}",
        json.dumps([{"log": LOG}]) + json.dumps([{"log": OTHER}]),
        "".join(f"{a}\n{b}\n" for a, b in zip(LINES, OTHER.splitlines(), strict=True)),
    ],
    ids=["joined", "with marks", "with words", "in JSON", "line by line"],
)
def test_two_logs_in_one_file_are_two_participants(tmp_path, text):
    (path := tmp_path / "both.txt").write_text(text, encoding="utf-8")
    assert list(pw.score(path)["participant"]) == ["007"] * 4 + ["008"] * 4


def test_a_log_that_was_cut_short_does_not_spoil_the_next(tmp_path):
    (path := tmp_path / "both.txt").write_text(LOG[:-30] + OTHER)
    with pytest.warns(UserWarning, match=f"line {len(LINES)}, is cut short"):
        assert list(pw.score(path)["moves"]) == [3, 2, 0, 0, 3, 2, 0, 1]


def test_a_fault_is_named_by_its_line_in_the_file(tmp_path):
    broken = "\n".join([*LINES[:2], LINES[2][1:], *LINES[3:]])
    (tmp_path / "a.txt").write_text(f"Hello\n\n{broken}")
    (tmp_path / "b.txt").write_text("Hello\n" + LOG.replace('"trials"', '"trails"'))
    with pytest.raises(
        ValueError, match=r"(?s)Line 5 of .*a.txt is damaged.*b.txt, line 2,"
    ) as bad:
        pw.score(tmp_path)
    assert "delete" not in str(bad.value)


def test_only_the_fullest_copy_of_a_log_is_scored(tmp_path):
    (tmp_path / "early.jsonl").write_text("\n".join(LINES[:6]))
    (tmp_path / "late.jsonl").write_text(LOG)
    (tmp_path / "late (1).jsonl").write_text(LOG)
    with pytest.warns(UserWarning, match="is also in") as caught:
        pd.testing.assert_frame_equal(scored(tmp_path), scored(SAMPLE))
    assert len(caught) == 2


def test_every_skipped_file_that_might_hold_a_log_is_named(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    (more := tmp_path / "more").mkdir()
    with zipfile.ZipFile(more / "results.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("p.jsonl", OTHER)
    pd.DataFrame({"log": [OTHER]}).to_excel(more / "survey.xlsx")
    (more / "moved.jsonl").symlink_to(tmp_path / "nowhere")
    texts = {
        "headless.txt": OTHER.partition("\n")[2],
        "headless then whole.txt": OTHER.partition("\n")[2] + OTHER,
        "cut.txt": OTHER[:200],
        "posted.txt": f"log={quote(OTHER)}",
        "escaped.html": OTHER.replace('"', "&quot;"),
        "wrapped.txt": OTHER.replace(" ", "\n"),
        "empty.jsonl": "",
    }
    for name, text in texts.items():
        (more / name).write_text(text)
    with pytest.warns(UserWarning, match="Skipped") as caught:
        assert set(pw.score(tmp_path)["participant"]) == {"007", "008"}
    (message,) = (str(warning.message) for warning in caught)
    assert [path.name for path in more.iterdir() if str(path) not in message] == []
    assert "Mail can break" in message
    with pytest.raises(ValueError, match=r"results.zip might hold a log.*Unpack"):
        pw.score(more / "results.zip")


def test_a_studys_other_files_raise_no_warning(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    for ending in "csv", "xlsx", "json":
        pw.save(pw.score(SAMPLE), tmp_path / f"scores.{ending}")
    pw.save(match3.parse("G.G.G"), tmp_path / "task.html")
    pw.sweep(match3, samples=1, workers=1, progress=False, checkpoint=tmp_path / "a/sweep.jsonl")
    (tmp_path / "notes.txt").write_text("The puzzlewidgets experiment is on Tuesday.")
    (tmp_path / "photo.png").write_bytes(bytes(range(256)))
    (tmp_path / "a/up").symlink_to(tmp_path)
    (tmp_path / ".ipynb_checkpoints").mkdir()
    shutil.copy(SAMPLE, tmp_path / ".ipynb_checkpoints")
    assert len(pw.score([tmp_path, tmp_path / SAMPLE.name])) == 4


def test_a_log_in_a_file_that_is_not_text_is_named(tmp_path):
    shutil.copy(SAMPLE, tmp_path)
    (tmp_path / "mail.txt").write_bytes(f"。こんにちは\n{OTHER}".encode("shift_jis"))
    with pytest.warns(UserWarning, match="mail.txt seems to hold a log.*encoding="):
        assert set(pw.score(tmp_path)["participant"]) == {"007"}
    assert set(pw.score(tmp_path, encoding="shift_jis")["participant"]) == {"007", "008"}


def test_a_folder_with_no_log_says_so(tmp_path):
    (tmp_path / "notes.txt").write_text("Nobody came.")
    with pytest.raises(ValueError, match="No log was found"):
        pw.score(tmp_path)
