"""A row of games, each of which opens its explorer."""

import random
from collections.abc import Mapping
from typing import Any

import anywidget
import ipywidgets

from puzzlewidgets.core import Game, Settings, game_of
from puzzlewidgets.web.bundler import script, style
from puzzlewidgets.widgets.app.explorer import AppExplorer
from puzzlewidgets.widgets.bookmark import Bookmark
from puzzlewidgets.widgets.lifetime import Closing


class _Page(Closing, anywidget.AnyWidget):
    """Brings the app's style, and mends a broken connection."""

    _esm = script("widgets/app/page.js")
    _css = style("widgets/app/page.css", "widgets/app/view.css")


class App(Closing, ipywidgets.VBox):
    """The page without code: a tab for each game, with that game's explorer.

    Each game opens on Play, with a random puzzle that can be won. The browser remembers the open
    game and the moves made in each.

    Parameters
    ----------
    games : dict
        For each game, the keywords of its `Explorer`. The extra keyword `seeds` lists the seeds
        from which the first puzzle is chosen.

    Examples
    --------
    >>> from puzzlewidgets import kanoodle, match3
    >>> from puzzlewidgets.widgets.app import App
    >>> App({match3: {"blocks": 9}, kanoodle: {}})
    <App>
    """

    def __init__(self, games: Mapping[Any, Settings]) -> None:
        if not isinstance(games, Mapping):
            raise TypeError("App takes a dict of each game's keywords, such as {match3: {}}.")
        self._games = list(games.items())
        titles = [game_of(game).title for game in games]
        self.tabs = ipywidgets.Tab([ipywidgets.VBox() for _ in games], titles=titles)
        self._bookmark = Bookmark("app.game", self._recall)
        super().__init__([self.tabs, self._bookmark, _Page()])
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


def _explorer(game: Game, keywords: Settings) -> AppExplorer:
    keywords = {"play": True} | keywords
    seed = random.choice(keywords.pop("seeds", range(100_000)))
    defaults = {control.name: control.value for control in game.controls}
    if "seed" not in game.unused(defaults | keywords):
        keywords.setdefault("seed", seed)
        return AppExplorer(game, **keywords)
    explorer = AppExplorer(game, **keywords)  # a seed would make it leave the mode that needs none
    explorer.controls.show({"seed": seed})
    return explorer
