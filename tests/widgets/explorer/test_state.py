"""The explorer's state, with no widget."""

import pytest

from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core import NotFound
from puzzlewidgets.play.deal import OtherGoal
from puzzlewidgets.play.run import Run
from puzzlewidgets.widgets.explorer.state import (
    ENTER,
    GO_BACK,
    KEEP_LOOKING,
    LOOK_FURTHER,
    PLAY,
    SOLUTION,
    STANDARD_RULES,
    ExplorerState,
    Remark,
    StatusText,
)

A, B, C = (match3.parse(text) for text in ("RR.R", "R.R.R", "R...R...R"))


@pytest.fixture
def state():
    made = ExplorerState(match3.GAME)
    made.show(match3.solve(A))
    return made


def buttons(state):
    return [remark.button for remark in state.remarks() if remark.button]


def test_the_puzzle_stays_until_the_next_has_its_answer(state):
    state.add_details(7, OtherGoal("place", "Place them"))
    state.ask_for(B)
    assert (state.position, state.solutions, buttons(state)) == (A, 7, ["Place them"])
    state.show(match3.solve(B))
    assert (state.position, state.solutions, buttons(state)) == (B, None, [])
    assert state.remarks()[0] == Remark("This is your own puzzle.")


def test_going_back_goes_round_the_users_own_puzzles(state):
    state.ask_for(A)
    state.ask_for(B)
    state.ask_for(None, laid=C)
    assert buttons(state) == [GO_BACK]
    seen = []
    for _ in range(4):
        state.ask_for(state.go_back())
        seen.append(state.own)
    assert seen == [C, B, A, C]


def test_a_puzzle_that_stands_in_is_no_result(state):
    state.fail(NotFound("None fits."), state.shown, next_seed=5)
    assert (state.result, state.position, state.shown.start) == (None, None, A)
    assert state.status() == StatusText("unknown", "None fits.", KEEP_LOOKING)
    assert (state.in_trouble, state.next_seed) == (True, 5)
    state.fail(ValueError("They clash."), state.shown, next_seed=5)
    assert state.status() == StatusText("error", "They clash.")
    state.show(match3.solve(B))
    assert (state.position, state.in_trouble) == (B, False)


def test_the_nearest_puzzle_says_so(state):
    state.show(match3.solve(B), shortfall="Moves 2, not 9.")
    assert state.status().text.startswith("The nearest puzzle. Solved in 2 moves")
    assert state.remarks()[0] == Remark("Moves 2, not 9.", KEEP_LOOKING)


def test_a_typing_error_covers_the_answer_until_the_user_goes_on(state):
    state.show(match3.solve(C, max_moves=2))
    answer = state.status()
    state.typing_error = "No such color."
    assert (state.status(), state.in_trouble) == (StatusText("error", "No such color."), True)
    state.open_tab(PLAY)
    assert (state.status(), state.in_trouble) == (answer, False)
    assert answer.button == LOOK_FURTHER


def test_a_typing_error_leaves_a_search_its_cancel_button(state):
    state.report = StatusText("busy", "Searching", cancel=True)
    state.typing_error = "No such color."
    assert state.status().cancel


def test_the_editor_waits_for_a_first_puzzle_and_opens_once_on_a_pasted_one():
    state = ExplorerState(match3.GAME, tab=PLAY)
    state.ask_for(A)
    state.open_tab(ENTER)
    assert not state.editing
    state.show(match3.solve(A))
    assert (state.editing, state.to_edit, state.remarks()) == (True, A, [])
    state.open_tab(state.tab_before_editor)
    assert (state.tab, state.to_edit) == (PLAY, None)


# The campaign


def at_level(state, chapter, number, moves=None, **rules):
    """Show a level, and play its solution's first `moves`. Returns their names."""
    result = blockgrid.solve(
        blockgrid.parse(str(blockgrid.chapters()[chapter - 1][number - 1]), **rules)
    )
    state.show(result, (chapter, number))
    names = " ".join(map(str, result.moves[:moves]))
    if names:
        state.campaign.follow(Run(result.start).replayed(names))
    return names


def test_only_a_game_with_both_sliders_has_levels(state):
    assert state.campaign.levels == []
    levels = ExplorerState(blockgrid.GAME).campaign.levels
    assert len(levels) == sum(map(len, blockgrid.chapters()))


def test_saved_moves_outlast_the_editor_and_a_puzzle_that_is_no_level():
    state = ExplorerState(blockgrid.GAME)
    played = at_level(state, 4, 1, moves=1)
    for tab in ENTER, SOLUTION:
        state.open_tab(tab)
    other = blockgrid.generate(seed=1)
    state.show(blockgrid.solve(other))
    state.campaign.follow(Run(other))
    at_level(state, 4, 1, moves=0)
    assert (state.campaign.saved_level, state.campaign.saved_moves) == ((4, 1), played)


@pytest.mark.parametrize(("number", "rules"), [(2, {}), (1, {"goal": "place"})])
def test_another_level_or_rule_replaces_the_saved_moves(number, rules):
    state = ExplorerState(blockgrid.GAME)
    at_level(state, 4, 1, moves=1)
    at_level(state, 4, number, moves=0, **rules)
    assert (state.campaign.saved_level, state.campaign.saved_moves) == ((4, number), "")


def test_only_a_win_under_the_standard_rules_is_ticked():
    state = ExplorerState(blockgrid.GAME)
    at_level(state, 1, 1, goal="place")
    assert (state.campaign.won, buttons(state)) == ([], [STANDARD_RULES])
    at_level(state, 1, 1)
    assert (state.campaign.won, buttons(state)) == ([(1, 1)], [])
    assert state.campaign.next_level == (1, 2)
