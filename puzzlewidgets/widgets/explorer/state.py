"""All that the explorer remembers, and what follows from it. It needs no widget.

The view changes this state in answer to the user or to a search, and then draws it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlewidgets.core import Game, NotFound, Position, Result, Status, Stopped
from puzzlewidgets.core.explanation import message_for_controls
from puzzlewidgets.play.campaign import CampaignState, own_levels
from puzzlewidgets.play.coach import cut_short
from puzzlewidgets.play.deal import OtherGoal
from puzzlewidgets.play.screen import awaits_pieces
from puzzlewidgets.play.settings import worded_for_controls
from puzzlewidgets.table.levels import Level

SOLUTION, PLAY, ENTER = range(3)  # the tabs

LOOK_FURTHER = "Look further"
KEEP_LOOKING = "Keep looking"
TRY_ANOTHER = "Try another"
GO_BACK = "Back to your last puzzle"
STANDARD_RULES = "Use the standard rules"

LEVEL_CONTROLS = Level._fields  # a game that has both sliders has a campaign


class StatusText(NamedTuple):
    """What the status line says."""

    kind: str
    text: str
    button: str = ""
    cancel: bool = False  # whether there is a search to cancel


class Remark(NamedTuple):
    """A standing line beside the puzzle, with a button if there is something to do."""

    text: str
    button: str = ""
    quiet: bool = False


@dataclass
class ExplorerState:
    game: Game
    tab: int = SOLUTION
    tab_before_editor: int = SOLUTION
    campaign: CampaignState = field(init=False)

    # The user's own puzzles, which were pasted or entered.
    own: Position | None = None  # the one that was last asked for; None if the sliders decide
    earlier: list[Position] = field(default_factory=list)  # those replaced, the latest last
    to_edit: Position | None = None  # what the editor opens on next, in place of its drawing
    limit_dropped: bool = False  # `own` was pasted, so the move limit did not apply to it
    seeded: bool = False  # another seed would give the sliders another puzzle

    # The puzzle on screen. It stays there until the search for the next one has an answer.
    shown: Result | None = None
    failure: Exception | None = None  # why there is no puzzle; `shown` then only stands in
    shortfall: str = ""  # how it differs from the settings, if it is only the nearest
    next_seed: int = 0  # where Keep looking goes on from
    solutions: int | None = None  # how many it has, once they are counted
    other_goal: OtherGoal | None = None

    # These cover the answer in the status line.
    report: StatusText | None = None  # a search's progress, or an error
    typing_error: str = ""

    def __post_init__(self) -> None:
        standard_rules = self.game.parameters.checked_rules({})
        self.campaign = CampaignState(own_levels(self.game), standard_rules)

    # Changes

    def open_tab(self, tab: int) -> None:
        if tab == ENTER and self.tab != ENTER:
            self.tab_before_editor = self.tab
        if tab != ENTER and self.editing:
            self.to_edit = None  # the editor has it now, as its drawing
        self.tab = tab
        self.typing_error = ""

    def ask_for(self, own: Position | None, laid: Position | None = None) -> None:
        """Make way for this puzzle, or with None for the sliders' one, and keep the way back.

        `laid` is a start that the user had been laying on the Play tab.
        """
        for replaced in self.own, laid:
            if replaced is not None and replaced not in self.earlier:
                self.earlier.append(replaced)
        if own in self.earlier:
            self.earlier.remove(own)
        self.own = own
        self.to_edit = own
        self.limit_dropped = False
        self.typing_error = ""

    def go_back(self) -> Position:
        """The puzzle to ask for next. The present one goes to the far end, so each gets a turn."""
        if self.own is not None:
            self.earlier.insert(0, self.own)
        return self.earlier[-1]

    def show(
        self, result: Result, level: Level | None = None, shortfall: str = "", next_seed: int = 0
    ) -> None:
        """A search has its answer."""
        self._replace_shown(result)
        self.shortfall = shortfall
        self.next_seed = next_seed
        self.campaign.show(level, result.start)

    def fail(self, error: Exception, stand_in: Result, next_seed: int) -> None:
        """A search found no puzzle at all."""
        self._replace_shown(stand_in)
        self.failure = error
        self.next_seed = next_seed
        self.campaign.level = None

    def add_details(self, solutions: int | None, other_goal: OtherGoal | None) -> None:
        """What further searches found out about the puzzle on screen."""
        self.solutions = solutions
        self.other_goal = other_goal

    def _replace_shown(self, result: Result) -> None:
        if result is not self.shown:
            self.solutions = None
        self.shown = result
        self.failure = None
        self.shortfall = ""
        self.other_goal = None
        self.report = None
        self.typing_error = ""

    # What follows

    @property
    def result(self) -> Result | None:
        """The answer to what was asked, which a puzzle that stands in is not."""
        return self.shown if self.failure is None else None

    @property
    def position(self) -> Position | None:
        return None if self.result is None else self.result.start

    @property
    def next_board(self) -> Position | None:
        """The board that the solution of the user's own puzzle leaves, to pick more pieces for."""
        result = self.result
        if result is None or result.start != self.own or not result.moves or self.in_trouble:
            return None
        end = result.positions[-1]
        return end if awaits_pieces(end) else None

    @property
    def editing(self) -> bool:
        """The editor cannot open before the first puzzle, which gives its board a size."""
        return self.tab == ENTER and self.shown is not None

    @property
    def in_trouble(self) -> bool:
        """Whether the status line has something other than a verdict on the puzzle."""
        return self.failure is not None or self.status().kind not in tuple(Status)

    @property
    def needs_level_sliders(self) -> bool:
        """The grid of levels does their job, but it shows only while a level is open."""
        return self.own is not None or self.failure is not None

    @property
    def offers_another(self) -> bool:
        """Whether chance gave a puzzle that cannot be won."""
        by_chance = self.own is None and self.seeded
        return by_chance and self.result is not None and self.result.status is Status.IMPOSSIBLE

    def status(self) -> StatusText:
        if self.report and self.report.cancel:  # nothing may cover a search's Cancel button
            return self.report
        if self.typing_error:
            return StatusText("error", self.typing_error)
        if self.report:
            return self.report
        if self.failure is not None:
            text = message_for_controls(self.failure, self.game.parameters)
            if isinstance(self.failure, NotFound | Stopped):
                return StatusText("unknown", text, KEEP_LOOKING)
            return StatusText("error", text)
        if self.shown is None:
            return StatusText("note", "")
        text = str(worded_for_controls(self.shown))
        if self.shortfall:
            text = f"The nearest puzzle. {text}"
        if cut_short(self.shown):
            return StatusText(self.shown.status, text, LOOK_FURTHER)
        return StatusText(self.shown.status, text, TRY_ANOTHER if self.offers_another else "")

    def remarks(self) -> list[Remark]:
        if self.tab == ENTER or self.shown is None:
            return []
        remarks = []
        if self.shortfall:
            remarks.append(Remark(self.shortfall, KEEP_LOOKING))
        if self.other_goal:
            remarks.append(Remark("It can be won with another goal.", self.other_goal.label))
        if self.limit_dropped and self.shown.start == self.own:
            remarks.append(Remark(_limit_dropped(self.shown)))
        if self.own or self.earlier:
            whose = "This is your own puzzle." if self.own else ""
            remarks.append(Remark(whose, GO_BACK if self.earlier else ""))
        if self.campaign.off_rules:
            remarks.append(Remark("A win under these rules earns no tick.", STANDARD_RULES))
        rules = self.shown.start.instructions()
        if rules and self.tab == SOLUTION:  # the player states them itself
            remarks.append(Remark(rules, quiet=True))
        return remarks


def _limit_dropped(result: Result) -> str:
    if result.moves:
        return f"Pasting drops the old move limit. The new one is {result.fewest}."
    return "Pasting drops the move limit, so the search had none."
