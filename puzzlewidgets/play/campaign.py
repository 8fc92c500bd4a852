"""A player's way through a campaign, in the explorer or in the player."""

from collections.abc import Mapping

from puzzlewidgets.core import Game, Position, Settings, Slider
from puzzlewidgets.play.run import Run
from puzzlewidgets.table.levels import Level
from puzzlewidgets.table.rows import digest


class CampaignState:
    """The level on screen, the levels won, and the moves in the last level that was open.

    A win counts only under these `rules`.
    """

    def __init__(self, levels: list[Level], rules: Settings) -> None:
        self.levels = sorted(levels)
        self.level: Level | None = None  # None while the puzzle is not one of them
        self.won: list[Level] = []  # in this kernel; the browser knows of more
        self.saved_level: Level | None = None
        self.saved_moves = ""
        self._start: Position | None = None  # of the saved level, once it has been on screen
        self._rules = rules

    @property
    def next_level(self) -> Level | None:
        if self.level is None:
            return None
        return next((level for level in self.levels if level > self.level), None)

    @property
    def off_rules(self) -> bool:
        """Whether a level is open under other rules, so that no win counts."""
        if self.level is None or self._start is None:
            return False
        return not self._rules.items() <= self._start.keywords().items()

    def resume(self, level: Level, moves: str) -> None:
        """Keep these moves for when this level comes on screen."""
        self.saved_level = level
        self.saved_moves = moves
        self._start = None

    def show(self, level: Level | None, start: Position) -> None:
        """Only another level, or the same one under other rules, replaces the saved moves."""
        self.level = level
        if level is None:
            return
        rules_changed = self._start is not None and start != self._start
        if level != self.saved_level or rules_changed:
            self.resume(level, "")
        self._start = start

    def follow(self, run: Run) -> None:
        """Save the player's moves, and tick a level that they win."""
        if self.level is None or run.start != self._start:
            return
        self.saved_moves = run.solution
        if run.position.solved and not self.off_rules and self.level not in self.won:
            self.won.append(self.level)


def own_levels(game: Game) -> list[Level]:
    """The levels of a game that comes with a campaign: one that has a slider for each part."""
    highest = {each.name: int(each.high) for each in game.controls if isinstance(each, Slider)}
    levels = []
    for chapter in range(1, highest.get("chapter", 0) + 1):
        for number in range(1, highest.get("number", 0) + 1):
            levels.append(Level(chapter, number))
    return levels


def storage_name(game: Game, starts: Mapping[Level, Position]) -> str:
    """The name under which a browser keeps a campaign's progress.

    A game's own campaign goes by the game's name, so its table and its explorer share their ticks.
    """
    if _is_own_campaign(game, starts):
        return game.name
    puzzles = [(level, str(starts[level])) for level in sorted(starts)]
    return f"{game.name}.{digest(puzzles):012x}"


def _is_own_campaign(game: Game, starts: Mapping[Level, Position]) -> bool:
    if not starts.keys() <= set(own_levels(game)):
        return False
    settings = {control.name: control.value for control in game.controls}
    return all(
        game.deal(settings | level._asdict(), seed=1) == start for level, start in starts.items()
    )
