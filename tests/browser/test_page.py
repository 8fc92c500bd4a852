"""A saved page, opened from disk with no Python and no network."""

import html
import json
import os
import shutil
import string
import subprocess
import tarfile
from importlib import import_module
from urllib.parse import quote

import pandas as pd
import pytest
from playwright.sync_api import expect

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import game_of
from puzzlewidgets.experiments.protocol import Protocol
from tests.browser import lab
from tests.browser.trials import (
    BOARDS,
    confirm,
    give_up,
    lines_of,
    on_trial,
    play,
    press,
    set_hidden,
)
from tests.test_docs import ROOT, examples

STARTS = list(map(match3.parse, BOARDS))
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 650}
JSPSYCH = "jspsych@8.3.0"


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport=PHONE, has_touch=True, offline=True)
    opened, faults = context.new_page(), []
    opened.on("pageerror", lambda error: faults.append(str(error)))
    opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
    opened.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def saved(tmp_path):
    def save(puzzles=STARTS, name="task.html", **options):
        pw.save(puzzles, tmp_path / name, **{"practice": False} | options)
        return (tmp_path / name).as_uri()

    return save


def sign_in(page, name):
    page.get_by_role("textbox").fill(name)
    page.keyboard.press("Enter")


def win(page, start, **how):
    on_trial(page, start)
    play(page, start, game_of(start).solve(start).moves, **how)
    expect(page.locator(".pw-place")).to_have_text("Solved.")


def downloaded(page, folder):
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_participant_on_a_phone_finishes_and_the_log_scores(page, saved, tmp_path):
    practice = match3.parse("..../GG.G")
    page.clock.install()
    page.goto(saved(practice=practice, trial_seconds=600, max_moves=5, undo=False))
    sign_in(page, "p01")
    expect(page.locator(".pw-introduction")).to_contain_text(STARTS[0].instructions())
    play(page, practice, match3.solve(practice).moves, tap=True)
    expect(page.locator(".pw-caption")).to_contain_text("Solved")
    press(page, "Restart")
    expect(lab.board(page)).to_have_attribute("data-position", str(practice))
    page.clock.fast_forward(100_000)  # reading takes no trial's time
    press(page, "Start")
    expect(page.locator(".pw-task")).to_have_text(
        "Clear the board in 2 moves. You may use up to 5 moves."
    )
    expect(page.locator(".pw-counter")).to_have_text("Moves: 0 of 5")
    win(page, STARTS[0], tap=True)
    press(page, "Next puzzle")

    on_trial(page, STARTS[1])
    after = play(page, STARTS[1], [STARTS[1].move_named("r1c1-right")], tap=True)
    page.keyboard.press("u")
    page.get_by_role("button", name="Give up").dblclick()
    expect(page.locator(".pw-place")).to_have_text("Puzzle 2 of 3")
    on_trial(page, after)
    give_up(page)
    press(page, "Next puzzle")

    on_trial(page, STARTS[2])
    page.clock.fast_forward(600_000)
    log = downloaded(page, tmp_path)
    scores = pw.score(log)
    assert log.name == f"p01_{lines_of(log)[0]['task'][-6:]}.jsonl"
    assert list(scores["outcome"]) == ["solved", "gave up", "timeout"]
    assert list(scores["moves"]) == [2, 1, 0]
    assert scores["first_move_ms"][0] < 100_000 < 600_000 == scores["total_ms"][2]
    assert not scores["interrupted"].any()


@pytest.mark.parametrize("game", [match3, kanoodle, blockgrid], ids=lambda game: game.GAME.name)
def test_stray_keys_leave_no_line_in_the_log(page, saved, tmp_path, game):
    (start,) = map(game.parse, pw.build_set(game, {2: 1}, seed=0)["puzzle"])
    page.goto(saved(start, participant="p01"))
    press(page, "Start")
    on_trial(page, start)
    for key in [*string.ascii_lowercase, "Control+y", "Control+Shift+z", "Delete", "Escape"]:
        page.keyboard.press(key)
    give_up(page)
    log = downloaded(page, tmp_path)
    assert [line["event"] for line in lines_of(log)[1:]] == ["shown", "give up"]
    assert list(pw.score(log)["outcome"]) == ["gave up"]


def test_a_reload_and_a_hidden_tab_are_logged_and_the_clock_runs_on(page, saved, tmp_path):
    page.clock.install()
    page.goto(saved())
    sign_in(page, "")
    guest = page.locator(".pw-participant bdi").text_content()
    press(page, "Start")
    on_trial(page, STARTS[0])
    page.clock.fast_forward(21_000)
    page.reload()
    confirm(page, guest)
    on_trial(page, STARTS[0])
    first, second = match3.solve(STARTS[0]).moves
    half = play(page, STARTS[0], [first])
    page.reload()
    confirm(page, guest)
    on_trial(page, half)
    press(page, "Undo")
    play(page, STARTS[0], [first, second])
    page.reload()
    confirm(page, guest)
    on_trial(page, STARTS[1])
    set_hidden(page, True)
    set_hidden(page, False)
    give_up(page)
    press(page, "Next puzzle")
    win(page, STARTS[2])
    page.reload()
    log = downloaded(page, tmp_path)
    scores, events = pw.score(log), [(x["trial"], x["event"]) for x in lines_of(log)[1:]]
    assert list(scores["interrupted"]) == [True, True, False]
    assert scores["first_move_ms"][0] >= 21_000
    assert (scores["moves"][0], scores["excess_moves"][0], scores["undos"][0]) == (3, 1, 1)
    assert events.count((1, "reloaded")) == 2
    assert [event for trial, event in events if trial == 2][1:3] == ["hidden", "visible"]


def test_the_question_about_giving_up_goes_when_the_player_plays_on(page, saved):
    page.goto(saved())
    sign_in(page, "p01")
    press(page, "Start")
    on_trial(page, STARTS[0])
    place = page.locator(".pw-place")

    def by_keys():
        lab.board(page).focus()
        page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")

    for play_on in by_keys, lambda: press(page, "Undo"), lab.cell(page, (1, 0)).tap:
        press(page, "Give up")
        expect(place).to_have_text("Give up?")
        play_on()
        expect(place).to_have_text("Puzzle 1 of 3")


def test_tasks_participants_and_windows_never_mix(page, saved):
    one, other = saved(), saved(name="other.html", undo=False)
    page.goto(one)
    sign_in(page, "Ann")
    press(page, "Start")
    win(page, STARTS[0])
    for address in f"{other}?participant=Ann", f"{one}?participant=Bo":
        page.goto(address)
        press(page, "Start")
        on_trial(page, STARTS[0])
    page.goto(one)
    sign_in(page, "Ann")
    expect(page.locator(".pw-screen")).to_contain_text("Are you Ann?1 of 3")
    press(page, "I am someone else")
    sign_in(page, "Ann")
    confirm(page, "Ann")
    on_trial(page, STARTS[1])

    second = page.context.new_page()
    second.goto(f"{one}?participant=Ann")
    confirm(second, "Ann")
    win(second, STARTS[1])
    give_up(page)
    expect(page.locator(".pw-screen")).to_contain_text("continued in another window")
    press(page, "Continue in this window")
    expect(page.locator(".pw-screen")).to_contain_text("2 of 3 puzzles are done")


def test_words_stay_text_and_the_order_is_the_notebooks(page, saved, tmp_path):
    text = "<!--<script></script><img src=x onerror=alert(1)> {a} $& \u2028 é😀"
    table = pw.tabulate(STARTS * 2).assign(id=[f"{text}{i}" for i in range(6)])
    options = {"title": text, "instructions": text, "shuffle": True, "seed": 7, "closing": text}
    page.goto(saved(table, participant=text, **options))
    assert page.title() == page.locator("h2").text_content() == text
    assert page.locator(".pw-participant bdi").text_content() == text
    assert page.locator(".pw-participant + p").text_content() == text
    press(page, "Start")
    protocol = Protocol(table, **options)
    for place, index in enumerate(protocol.order(text)):
        if place:
            press(page, "Next puzzle")
        on_trial(page, table["puzzle"][index])
        give_up(page)
    log = downloaded(page, tmp_path)
    expect(page.locator(".pw-closing")).to_have_js_property("textContent", text)
    assert page.locator("img").count() == 0
    assert protocol.order(text) != sorted(protocol.order(text))
    assert protocol.header(text, "page").items() <= lines_of(log)[0].items()
    assert set(pw.score(log)["participant"]) == {text}


@pytest.mark.parametrize(
    "start",
    [
        pytest.param(lambda: kanoodle.generate(pieces_left=2, seed=1), id="kanoodle"),
        pytest.param(lambda: blockgrid.generate(pieces=3, seed=1), id="blockgrid"),
    ],
)
def test_pieces_are_played_and_answers_add_the_stepper(page, saved, tmp_path, start):
    start = start()
    game = game_of(start)
    result = game.solve(start)
    page.set_viewport_size(LAPTOP)
    page.goto(saved(start, answers=True, participant="p"))
    press(page, "Start")
    on_trial(page, start)
    lab.in_view(page, page.locator(".pw-runner"))
    if game.any_order:
        play(page, start, result.moves[:1])
        lab.cell(page, start.gesture(result.moves[0]).spots[0]).click()  # lifts it
        press(page, "Put back")
    win(page, start)
    press(page, "Show solution")
    expect(lab.board(page)).to_have_attribute("data-position", str(start))
    press(page, "Forward")
    expect(page.locator(".pw-caption")).to_contain_text(start.frames(result.moves[0])[0].caption)
    press(page, "Last")
    expect(lab.board(page)).to_have_attribute("data-position", str(result.positions[-1]))
    press(page, "Finish")
    row = pw.score(downloaded(page, tmp_path)).iloc[0]
    assert (row["outcome"], row["undos"]) == ("solved", game.any_order)


def test_a_browser_without_storage_warns_and_still_gives_the_log(page, saved, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(saved(STARTS[2], participant="p"))
    press(page, "Start")
    win(page, STARTS[2])
    expect(page.get_by_role("alert")).to_contain_text("cannot keep your progress")
    assert list(pw.score(downloaded(page, tmp_path))["outcome"]) == ["solved"]


def test_someone_who_stops_early_can_send_a_log_and_is_scored_once(page, saved, tmp_path):
    link = "https://example.org/done?code=C0DE&who={participant}"
    page.goto(saved(STARTS[:2], participant="a&b", closing="Your code is C0DE.", link=link))
    press(page, "Start")
    win(page, STARTS[0])
    lab.in_view(page, page.locator(".pw-runner"))
    early = downloaded(page, tmp_path / "logs/early")
    assert list(pw.score(early)["outcome"]) == ["solved"]
    assert "C0DE" not in early.read_text() + page.locator(".pw-runner").text_content()
    press(page, "Next puzzle")
    win(page, STARTS[1])
    expect(page.locator(".pw-participant")).to_have_text("Participant: a&b")
    expect(page.locator(".pw-closing").first).to_have_text("Your code is C0DE.")
    expect(page.get_by_role("link")).to_have_attribute("href", link.format(participant="a%26b"))
    downloaded(page, tmp_path / "logs")
    with pytest.warns(UserWarning, match="early.* is also in"):
        assert list(pw.score(tmp_path / "logs")["outcome"]) == ["solved", "solved"]


def test_each_name_downloads_to_a_file_of_its_own(page, saved, tmp_path):
    address, names = saved(), ["राम", "रीम", "a b", "a_b", "語" * 99 + "a", "語" * 99 + "b"]
    for name in names:
        page.goto(f"{address}?participant={quote(name)}")
        press(page, "Start")
        on_trial(page, STARTS[0])
        give_up(page)
        downloaded(page, tmp_path / "logs")
    assert sorted(pw.score(tmp_path / "logs")["participant"]) == sorted(names)


def test_a_link_for_one_person_is_not_played_by_another(page, saved):
    page.goto(f"{saved()}?participant=Ann")
    press(page, "Start")
    on_trial(page, STARTS[0])
    page.reload()
    page.keyboard.press("Enter")
    press(page, "I am someone else")
    expect(page.locator(".pw-screen")).to_contain_text("set up for Ann")
    (kept,) = page.evaluate("Object.values(localStorage)")
    events = {json.loads(line)["event"] for line in kept.splitlines()[1:]}
    assert events <= {"shown", "hidden"}  # a page is hidden as it closes


def framed(page, folder, sandbox):
    """Open task.html in a frame, under a parent that keeps what it is sent in `heard`."""
    inner = html.escape((folder / "task.html").read_text(encoding="utf-8"))
    listener = "heard = []; addEventListener('message', ({ data }) => heard.push(data))"
    frame = f'<iframe sandbox="{sandbox}" width="370" height="800" srcdoc="{inner}"></iframe>'
    parent = f'<meta charset="utf-8"><script>{listener}</script>{frame}'
    (folder / "parent.html").write_text(parent, encoding="utf-8")
    page.goto((folder / "parent.html").as_uri())
    return page.frame_locator("iframe")


def test_a_parent_frame_gets_the_log_after_each_trial(page, saved, tmp_path):
    saved(STARTS[:2], participant="p")
    frame = framed(page, tmp_path, "allow-scripts")
    for button, start in zip(["Start", "Next puzzle"], STARTS, strict=False):
        press(frame, button)
        win(frame, start)
    page.wait_for_function("heard.length === 3")
    heard = page.evaluate("heard")
    assert [(x["type"], x.get("done"), x["log"].count('"outcome"')) for x in heard] == [
        ("puzzlewidgets progress", 1, 1),
        ("puzzlewidgets progress", 2, 2),
        ("puzzlewidgets log", None, 2),
    ]
    (tmp_path / "all.json").write_text(json.dumps(heard))
    assert list(pw.score(tmp_path / "all.json")["trial"]) == [1, 2]


@pytest.mark.parametrize(
    ("sandbox", "words"),
    [("allow-same-origin", "The site around this page forbids"), ("", "If no file was saved")],
)
def test_a_frame_that_forbids_downloads_says_so(browser, saved, tmp_path, sandbox, words):
    saved(STARTS[2], participant="p")
    page = browser.new_page()  # whose console may tell of the blocked download
    frame = framed(page, tmp_path, f"allow-scripts {sandbox}")
    press(frame, "Start")
    win(frame, STARTS[2])
    press(frame, "Download")
    expect(frame.locator(".pw-download")).to_contain_text(words)
    (tmp_path / "copied.txt").write_text(frame.get_by_label("Your log").input_value())
    assert list(pw.score(tmp_path / "copied.txt")["outcome"]) == ["solved"]
    page.context.close()


def test_jspsych_collects_the_log_as_the_manual_shows(page, saved, tmp_path, pytestconfig):
    npm = shutil.which("npm")
    if not npm or subprocess.run([npm, "pack", JSPSYCH, "--silent"], cwd=tmp_path).returncode:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop(f"npm could not fetch {JSPSYCH}.")
    with tarfile.open(next(tmp_path.glob("*.tgz"))) as package:
        library = package.extractfile("package/dist/index.browser.js").read()
    (tmp_path / "jspsych.js").write_bytes(library)
    manual = (pytestconfig.rootpath / "docs/experiments.md").read_text(encoding="utf-8")
    (study := tmp_path / "study.html").write_text(manual.split("```html\n")[1].split("```")[0])
    saved(STARTS[2])
    page.goto(study.as_uri())
    frame = page.frame_locator("iframe")
    press(frame, "Start")
    on_trial(frame, STARTS[2])
    play(frame, STARTS[2], match3.solve(STARTS[2]).moves)
    page.wait_for_function("jsPsych.data.get().count() === 1")
    (data,) = page.evaluate("jsPsych.data.get().values()")
    (log := tmp_path / "collected.jsonl").write_text(data["log"], encoding="utf-8")
    row = pw.score(log).iloc[0]
    assert (row["participant"], row["outcome"]) == (data["participant"], "solved")


def test_a_survey_collects_a_long_log_in_fields_as_the_manual_shows(
    page, saved, tmp_path, monkeypatch
):
    guide = ROOT / "docs/experiments.md"
    (script,) = examples(guide, "js")
    store = "const fields = {}; const saveField = (name, text) => (fields[name] = text);"
    survey = tmp_path / "survey.html"
    survey.write_text(
        f'<iframe src="task.html?participant=R_1" width="900" height="600"></iframe>'
        f"<script>{store}{script}</script>"
    )
    start = STARTS[2]
    moves = match3.solve(start).moves
    saved(start, instructions="Play. " * 1900)  # so that the log is too long for one field
    page.goto(survey.as_uri())
    frame = page.frame_locator("iframe")
    press(frame, "Start")
    on_trial(frame, start)
    play(frame, start, moves)
    page.wait_for_function("fields.log1?.includes('solved')")
    fields = page.evaluate("fields")
    assert max(map(len, fields.values())) < 15_000
    export = [{"id": "R_1", **fields, "log2": None}, {"id": "R_2"}]  # the second left at once
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(export).to_csv("export.csv", index=False)
    names = {"pw": pw}
    exec(next(code for code in examples(guide) if "def score_survey" in code), names)
    scores = names["score_survey"]("export.csv")
    assert scores[["participant", "outcome"]].to_numpy().tolist() == [["R_1", "solved"]]


OWN_GAME = """
from dataclasses import dataclass
from puzzlewidgets.core import Cell, Game, Gesture, Look, Position, Scene

@dataclass(frozen=True, repr=False)
class Lamps(Position):
    text: str
    game = "lamps"
    solved = property(lambda self: "#" not in self.text)
    def moves(self): return [i for i, x in enumerate(self.text) if x == "#"]
    def play(self, move): return Lamps(self.text[:move] + "." + self.text[move + 1 :])
    def gesture(self, move): return Gesture(((0, move),))
    def __str__(self): return self.text
    def scene(self):
        cells = (Cell(str(i), (0, i), Look("yellow")) for i in self.moves())
        return Scene((1, len(self.text)), tuple(cells))

class LampsGame(Game):
    name, title = "lamps", "Lamps"
    def parse(self, text): return Lamps(text)
    def sample(self, *, seed): return Lamps("####")
"""
OWN_RULES = """
export const game = "lamps";
export function rules(start, { scene: { size, looks } }) {
  const lit = (text) => [...text].flatMap((x, i) => (x === "#" ? [i] : []));
  return {
    start,
    text: (text) => text,
    solved: (text) => !lit(text).length,
    scene: (text) => ({ size, cells: lit(text).map((i) => [i, 0, i, looks[0]]) }),
    moves: (text) => lit(text).map((i) => ({ name: String(i), spots: [[0, i]] })),
    play: (text, { name }) => ({ position: [...text].with(name, ".").join("") }),
  };
}
"""


def test_a_game_of_ones_own_needs_only_a_rules_js(page, saved, tmp_path, monkeypatch):
    (tmp_path / "lamps.py").write_text(OWN_GAME)
    monkeypatch.syspath_prepend(tmp_path)
    start = import_module("lamps").Lamps("#.#")
    with pytest.raises(ValueError, match=r"needs a rules\.js for 'lamps'"):
        saved(start)
    (tmp_path / "rules.js").write_text(OWN_RULES)
    page.goto(saved(start, participant="p", practice=True))
    expect(lab.board(page)).to_have_attribute("data-position", "..##")
    press(page, "Start")
    win(page, start)
    assert list(pw.score(downloaded(page, tmp_path))["outcome"]) == ["solved"]
