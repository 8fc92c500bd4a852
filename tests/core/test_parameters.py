"""Parameters are declared once, and the rest follows."""

import json
import pickle

import pytest

from puzzlewidgets import blockgrid, match3
from puzzlewidgets.core import (
    Budget,
    Choice,
    Game,
    InvalidPuzzle,
    Parameter,
    Parameters,
    Slider,
    Stopped,
    game_of,
    limits,
)

DECLARED = Parameters(
    Parameter("size", (4, 5), "Size", span=(2, 9), founding=True),
    Parameter("max_moves", 5, "Moves", role="limit", span=(1, 9), start=3),
    Parameter("mode", "easy", "Mode", role="explorer", options={"easy": "Easy", "hard": "Hard"}),
    Parameter("walls", 0, "Walls", span=(0, 6), when={"mode": "hard"}),
    Parameter("wrap", False, "Wrap", role="rule"),
    Parameter("reach", 1, "Reach", role="rule", span=(1, 3)),
)


class Toy(Game):
    parameters = DECLARED

    def parse(self, text):
        return text

    def sample(self, **keywords):
        return keywords


def test_controls_defaults_and_the_limit_follow():
    assert Toy.parameters == {"size": (4, 5), "walls": 0, "wrap": False, "reach": 1}
    assert Toy.max_moves == 5
    assert Toy.controls[:3] == (
        Slider("rows", "Rows", 4, 2, 9),
        Slider("columns", "Columns", 5, 2, 9),
        Slider("max_moves", "Moves", 3, 1, 9),
    )
    assert Toy.controls[5] == Choice("wrap", "Wrap", False, {False: "Off", True: "On"}, rule=True)
    assert (Toy().unused({"mode": "easy"}), Toy().unused({"mode": "hard"})) == ({"walls"}, set())


def test_a_deal_gets_keywords_and_not_controls():
    settings = {control.name: control.value for control in Toy.controls} | {"rows": 2}
    assert Toy().deal(settings, seed=7) == {**DECLARED, "size": (2, 5), "seed": 7}


def test_a_later_parameter_counts_only_away_from_its_default():
    assert DECLARED.essential(DECLARED | {"reach": 2}) == {"size": (4, 5), "reach": 2}
    assert Parameters.of({"lamps": 5}).essential({"lamps": 5}) == {"lamps": 5}


def test_rule_words_read_back_and_keywords_win():
    rules = {"wrap": True, "reach": 2}
    text = "ab/cd" + DECLARED.rule_words(rules)
    assert text == "ab/cd wrap=true reach=2"
    assert DECLARED.read_rules(text, {}) == ("ab/cd", rules)
    assert DECLARED.read_rules("ab\ncd\nWrap=True\n", {"wrap": False})[1]["wrap"] is False
    assert DECLARED.read_rules("ab wrap = true", {})[1]["wrap"] is True
    assert DECLARED.read_rules("reach=2\n a\nbc", {})[0].strip("\n") == " a\nbc"
    assert DECLARED.rule_words({"wrap": False, "reach": 1}) == ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("reach=9", "reach must be a whole number from 1 to 3"),
        ("wrap=maybe", "wrap must be True or False"),
        ("rech=2", "no rule called 'rech'. The rules are wrap, reach"),
        ("wrap", "as in wrap=true"),
        ("reach 2", "as in reach=1"),
        ("reach=2 reach=3", "twice"),
    ],
)
def test_a_bad_rule_is_named(words, cause):
    with pytest.raises(InvalidPuzzle, match=cause):
        DECLARED.read_rules(f"ab {words}", {})


def test_a_subclass_does_not_take_a_games_place():
    class Mine(type(match3.GAME)):
        pass

    assert type(game_of("match3")) is type(match3.GAME)
    assert type(game_of(Mine)) is Mine


def test_phases_share_one_deadline_and_name_it(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "perf_counter", lambda: now[0])
    first = Budget(time_limit=5)
    now[0] = 4
    second = Budget(**first.left)
    second.spend()
    now[0] = 5
    with pytest.raises(Stopped):
        second.spend()
    stopped = match3.solve(match3.parse("R...R...R"), **first.left)
    assert "time limit of 5 s" in first.restated(stopped).reason


def test_an_unknown_keyword_is_named_without_the_insides():
    with pytest.raises(TypeError, match="no option called 'max_move'") as error:
        match3.solve(match3.parse("RR.R"), max_move=3)
    assert "Budget" not in str(error.value)


def test_parameters_serve_wherever_a_plain_dict_does():
    assert json.loads(json.dumps(DECLARED))["reach"] == DECLARED.copy()["reach"] == 1
    sent = pickle.loads(pickle.dumps(DECLARED))
    assert (sent, sent.declared) == (DECLARED, DECLARED.declared)


@pytest.mark.parametrize("size", [(8, 8), (10, 10), (6, 7)])
@pytest.mark.parametrize("game", [match3.GAME, blockgrid.GAME])
def test_gather_reverses_spread_even_for_a_value_that_is_no_preset(game, size):
    settings = game.parameters.spread({"size": size}, keep_own=True)
    assert settings.keys() <= {control.name for control in game.controls}
    assert game.parameters.gather(settings) == {"size": size}


def test_spread_leaves_out_a_value_that_is_no_preset():
    assert blockgrid.GAME.parameters.spread({"size": (6, 7), "pieces": 2}) == {"pieces": 2}


def test_a_game_can_move_the_start_of_a_budgets_clock():
    budget = Budget(time_limit=50)
    budget.started -= 100
    assert budget.out_of_time
    budget.started += 100
    assert not budget.out_of_time
