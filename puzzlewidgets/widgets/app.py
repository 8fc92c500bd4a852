"""The games as one page, for visitors who see no code."""

import random
from collections.abc import Mapping
from typing import Any

import ipywidgets

from puzzlewidgets.core import Game, Settings, game_of
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.explorer.view import Explorer
from puzzlewidgets.widgets.lifetime import Closing


class App(Closing, ipywidgets.VBox):
    """A tab for each game, given with its explorer's keywords. The browser keeps the open one.

    Each visitor starts at a seed of their own.
    """

    def __init__(self, games: Mapping[Any, Settings]) -> None:
        self._games = list(games.items())
        titles = [game_of(game).title for game in games]
        self.tabs = ipywidgets.Tab([ipywidgets.VBox() for _ in games], titles=titles)
        self._bookmark = Bookmark("app.game", self._recall)
        super().__init__([self.tabs, self._bookmark])
        self.add_class("pw-app")
        self.tabs.observe(self._open, "selected_index")
        self._open()

    def _open(self, _change: Any = None) -> None:
        number = self.tabs.selected_index
        page = self.tabs.children[number]
        game, keywords = self._games[number]
        self._bookmark.value = self.tabs.titles[number]
        if not page.children:
            page.children = [_explorer(game_of(game), keywords)]

    def _recall(self, title: Any) -> None:
        if title in self.tabs.titles:
            self.tabs.selected_index = self.tabs.titles.index(title)


def _explorer(game: Game, keywords: Settings) -> Explorer:
    seed = random.randrange(100_000)
    defaults = {control.name: control.value for control in game.controls}
    if "seed" not in game.unused(defaults | keywords):
        return Explorer(game, seed=seed, **keywords)
    explorer = Explorer(game, **keywords)  # given a seed, it would leave the mode that needs none
    explorer.controls.show({"seed": seed})
    return explorer
