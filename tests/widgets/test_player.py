from threading import Event

import pytest
import traitlets

import puzzlewidgets as pw
from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Result, Status
from tests.cases import THREE_MOVES
from tests.widgets.hands import accept, make, press, screen

ROW = match3.parse("R.R.R")
TWO_PLACED = "AAA......KK/A........KK" + "/..........." * 3


def test_the_outlook_follows_each_move_and_the_log_judges_it():
    player = pw.Player(ROW, max_moves=3)
    make(player, ROW.move_named("r0c2-right"))
    assert player.status.text == "Can still be won in 2 moves."
    assert player.play_area.counter == "Moves: 1 of 3. Best possible: 2"
    make(player, player.position.move_named("r0c3-left"))
    assert (player.status.kind, player.status.text) == (
        "impossible",
        "It can no longer be won within 1 move. Bringing the colors together takes at least "
        "2 moves. Undo to go back.",
    )
    for action in "restart", "redo", "undo", "hint":
        press(player, action)
    assert "Hint: Red at row 0, column 0 slides right." in screen(player)["caption"]
    for move in match3.solve(ROW).moves:
        make(player, move)
    assert player.status.text == "Solved in 2 moves. No solution is shorter."
    assert player.log[["action", "move", "quality"]].fillna("").to_numpy().tolist() == [
        ["move", "r0c2-right", "winning"],
        ["move", "r0c3-left", "losing"],
        ["restart", "", ""],
        ["redo", "r0c2-right", "winning"],
        ["undo", "r0c2-right", ""],
        ["hint", "r0c0-right", "optimal"],
        ["move", "r0c0-right", "optimal"],
        ["move", "r0c4-left", "optimal"],
    ]
    assert (player.log["position"][1], player.log["ms"][1]) == ("R..RR", 12.5)


@pytest.mark.parametrize(
    ("spots", "cause"),
    [([(0, 1), (0, 2)], "no block"), ([(0, 0), (0, 3)], "one cell"), ([(0, 0), (0, -1)], "leave")],
)
def test_the_kernel_refuses_an_illegal_move(spots, cause):
    player = pw.Player(ROW)
    press(player, "gesture", spots=spots)
    assert cause in screen(player)["caption"]
    assert (player.position, len(player.log)) == (ROW, 0)


def test_no_move_passes_the_limit():
    player = pw.Player(ROW, max_moves=1)
    for _ in range(2):
        make(player, player.position.moves()[0])
    assert len(player.log) == 1
    assert "No moves are left" in screen(player)["caption"]


def test_the_solution_starts_from_here():
    player = pw.Player(ROW)
    make(player, ROW.move_named("r0c2-right"))
    press(player, "solution")
    assert player.solutions.position == player.position
    assert player.solutions.result.fewest == 2


def test_a_set_is_played_in_turn_with_no_help():
    table = pw.build_set(match3, {2: 2}, progress=False)
    player = pw.Player(table, assist=False)
    for action in "hint", "solution", "edit":
        press(player, action)
    assert (len(player.log), player.status.text) == (0, "Your move.")
    assert player.play_area.counter == "Puzzle 1 of 2. Moves: 0 of 5"
    for solution in table["solution"]:
        for name in solution.split():
            make(player, player.position.move_named(name))
        assert player.status.text == "Solved in 2 moves."
        press(player, "next")
    moves = player.log.query("action == 'move'")
    assert list(moves["id"]) == list(table["id"].repeat(2))
    assert set(moves["quality"]) == {"optimal"}


def test_a_request_for_the_puzzle_before_is_dropped():
    player = pw.Player([ROW] * 3, assist=False)
    for _ in range(2):
        press(player, "next", puzzle=1)
    assert player.play_area.counter.startswith("Puzzle 2 of 3")


def test_an_impossible_start_is_not_blamed_on_the_player():
    player = pw.Player(ROW, max_moves=1)
    player.worker.wait()
    make(player, ROW.moves()[0])
    assert "even from the start" in player.status.text


def test_edit_opens_the_start_and_no_late_solution_hides_it(monkeypatch):
    player, answer = pw.Player(ROW), Event()
    make(player, ROW.moves()[0])
    advise = player.coach.advise
    monkeypatch.setattr(player.coach, "advise", lambda *a, **k: answer.wait(30) and advise(*a, **k))
    for action in "solution", "edit":
        player.play_area._handle_custom_msg({"action": action}, [])
    answer.set()
    player.worker.close()
    assert (player.solutions, player.play_area.layout.display) == (None, "none")
    assert "pw-hidden" not in player.editor._dom_classes
    assert player.position == player.editor.position == ROW


def test_a_hint_after_unknown_claims_nothing_and_the_search_can_go_on(monkeypatch):
    def hurried(_game, position, *, max_moves, time_limit, **_):
        if time_limit < float("inf"):
            return Result(Status.UNKNOWN, position, max_moves=max_moves, reason="Out of time.")
        return match3.solve(position, max_moves=max_moves)

    monkeypatch.setattr(type(match3.GAME), "solve", hurried)
    player = pw.Player(ROW)
    press(player, "hint")
    assert screen(player)["caption"].endswith("There may still be a win.")
    accept(player, "Search longer")
    assert player.status.text == "Can be won in 2 moves."


def test_looking_further_raises_the_limit_just_enough():
    player = pw.Player(ROW, max_moves=2)
    make(player, ROW.move_named("r0c2-right"))
    accept(player, "Look further")
    assert player.play_area.counter == "Moves: 1 of 3. Best possible: 2"
    assert (player.status.text, player.status.offers) == ("Can still be won in 2 moves.", {})


def test_hints_leave_the_list_of_solutions_whole():
    case = kanoodle.parse(TWO_PLACED)
    player, found = pw.Player(case), list(kanoodle.solutions(case))
    for action in "hint", "hint", "solution":
        press(player, action)
    assert len(player.position.unused) == 8
    assert kanoodle.count(player.position) < len(found) == player.solutions.count
    assert f"Without the hinted pieces, it has {len(found)} solutions." in player.status.text
    assert player.solutions.position == found[0]
    assert set(player.run.line) < set(player.solutions.result.moves)
    player.solutions.number = len(found)
    assert player.solutions.result.positions[-1] == player.solutions.position == found[-1]


def test_position_and_result_can_be_observed_and_linked():
    player, other, stepper, seen = pw.Player(ROW), pw.Player(ROW), pw.Stepper(), []
    traitlets.dlink((player, "result"), (stepper, "result"))
    traitlets.link((player, "position"), (other, "position"))
    player.observe(lambda change: seen.append((change.new.fewest, player.result.fewest)), "result")
    make(player, ROW.move_named("r0c0-right"))
    assert str(stepper.position) == str(other.position) == ".RR.R"
    other.position = match3.parse(THREE_MOVES)
    assert player.result.fewest == stepper.result.fewest == 3
    assert seen == [(1, 1), (3, 3)]
    stepper.observe(lambda change: seen.append(change.new), "position")
    stepper.index = 999
    assert seen[-1].solved
    with pytest.raises(traitlets.TraitError, match="read-only"):
        player.result = None


def test_a_game_can_be_followed_and_restored():
    player, events = pw.Player(ROW, assist=False), []
    player.on_event(events.append)
    player.extras = {"Begin again": lambda: player.restore("")}
    make(player, ROW.move_named("r0c0-right"))
    press(player, "Begin again")
    assert player.position == ROW
    player.restore(events[0].after.solution + " r0c4-left")
    assert (len(events), player.status.kind) == (1, "won")
    with pytest.raises(ValueError, match="not a legal move"):
        player.restore("r9c9-left")


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="Expected a position"):
        pw.Player(THREE_MOVES)
    with pytest.raises(ValueError, match="one or more puzzles"):
        pw.Player([])
    with pytest.raises(ValueError, match="max_moves"):
        pw.Player(ROW, max_moves=-1)


def test_the_outlook_names_no_keyword():
    lost = pw.Player(blockgrid.parse("#../.../... #"))
    assert lost.result.status is Status.IMPOSSIBLE
    assert lost.status.text.endswith("set Goal to “Place every piece”.")
    player = pw.Player(start := blockgrid.parse("#../.../... # #"))
    make(player, next(move for move in start.moves() if start.gesture(move).spots == ((2, 2),)))
    assert player.status.text == (
        "It can no longer be won. No way to place the pieces empties the board. Undo to go back."
    )


def test_an_id_of_zero_is_an_id():
    table = pw.tabulate([match3.parse("G.G.G")]).assign(id=0)
    player = pw.Player(table)
    press(player, "gesture", spots=[(0, 0), (0, 1)])
    assert list(player.log["id"]) == [0]
    assert pw.SetBrowser(table).picker.label == "1. 0, length 2"
    player.close()
