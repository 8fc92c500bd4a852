"""Move the sliders or enter a puzzle, and step through its solution or play it.

What the user does and what a search finds both change the ExplorerState. `_render` then draws it.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import ipywidgets

from puzzlewidgets.core import Position, Result, Scene, game_of
from puzzlewidgets.core.arguments import is_table
from puzzlewidgets.core.subclass import check_text_keeps_rules
from puzzlewidgets.play.draft import emptied
from puzzlewidgets.play.run import Event
from puzzlewidgets.play.screen import NEXT_PIECES
from puzzlewidgets.table.levels import Level
from puzzlewidgets.widgets.controls import Controls
from puzzlewidgets.widgets.editor.textbox import TextBox
from puzzlewidgets.widgets.explorer.editor_tab import EditorTab
from puzzlewidgets.widgets.explorer.notice import Notice
from puzzlewidgets.widgets.explorer.searches import Searches
from puzzlewidgets.widgets.explorer.state import (
    ENTER,
    GO_BACK,
    KEEP_LOOKING,
    LEVEL_CONTROLS,
    LOOK_FURTHER,
    PLAY,
    SOLUTION,
    STANDARD_RULES,
    TRY_ANOTHER,
    ExplorerState,
    StatusText,
)
from puzzlewidgets.widgets.level_grid import LevelGrid
from puzzlewidgets.widgets.panel import Panel, Shown, reveal, set_class
from puzzlewidgets.widgets.player import Player
from puzzlewidgets.widgets.solutions import Solutions


class Explorer(Panel):
    """Sliders that generate a puzzle, beside its solution and a board to play it on.

    Parameters
    ----------
    game : module, Game or position
        `match3`, `kanoodle`, `blockgrid`, or a game of your own. Or a position to open on.
    seed : int, optional
        The same seed and settings give the same puzzle. By default 1.
    play : bool
        Whether to open on the Play tab, in place of the solution.
    time_limit : float or None
        Seconds after which a search ends as "unknown".
    **settings
        Where the controls start.

        - match3: blocks, colors, size (or rows and columns), max_moves, stack_probability,
          blocks_gap, vertical, run, and mode. With mode="exactly" the puzzle needs `max_moves`
          moves, with "at most" it may need fewer, and with "any" it is a random board.
        - kanoodle: outline, kit, and mode. mode="shaken" drops in `pieces` pieces at random, and
          "challenge" leaves `pieces_left` to place, with exactly one solution.
        - blockgrid: hand, goal, and mode. mode="campaign" opens the level `chapter` and `number`,
          and "generated" makes a puzzle from `pieces`, `shapes` and `size` (or `board`).

    Attributes
    ----------
    position : core.Position or None
        The puzzle on screen. Assign one, or call `load`, to show your own.
    result : core.Result or None
        Its solution. Reading either one waits for the search. Both are traits, so `observe` and
        `traitlets.link` work on them.

    Examples
    --------
    >>> import puzzlewidgets as pw
    >>> from puzzlewidgets import match3
    >>> explorer = pw.Explorer(match3, blocks=12, max_moves=3, seed=7)
    >>> explorer
    <Explorer>
    >>> explorer.result.fewest
    3
    """

    position = Shown(waits=True, setter="load", help="The start of the puzzle on screen.")
    result = Shown(waits=True, help="Its answer. Both are None if no puzzle was found.")

    def __init__(
        self,
        game: Any,
        *,
        seed: int | None = None,
        play: bool = False,
        time_limit: float | None = 20,
        **settings: Any,
    ) -> None:
        if is_table(game) or isinstance(game, list):
            raise TypeError(
                "Explorer takes a game or one position; for many puzzles, use SetBrowser(table) "
                "to see their solutions or Player(table) to play them."
            )
        if isinstance(game, Result):
            raise TypeError(
                "Explorer takes a game or a position; for a result, use Stepper(result)."
            )
        own = game if isinstance(game, Position) else None
        if own is not None:
            check_text_keeps_rules(own)
        controls = Controls(game_of(game), seed, settings, self._control_moved)
        super().__init__(controls.game, time_limit)
        self._state = ExplorerState(self.game, tab=PLAY if play else SOLUTION)

        self.controls = controls
        self.stepper = Solutions(self)
        self.text = TextBox(self._paste)
        self.notice = Notice(self._press)
        self.player: Player | None = None  # these two are made when their tabs first open
        self.editor: EditorTab | None = None
        self._in_player: Result | None = None  # what the player was last given
        self.campaign: LevelGrid | None = None
        if self._state.campaign.levels:
            told_where = seed is not None or settings or own is not None
            resume = None if told_where else self._resume_level
            levels = self._state.campaign.levels
            self.campaign = LevelGrid(self.game.name, levels, self._open_level, resume=resume)
            controls.hide(LEVEL_CONTROLS)
        self._lay_out()
        submit = partial(self._submit, stale=self.tabs)
        self._searches = Searches(self._state, controls, self, submit, self._render)

        if own is None:
            self._deal_first()
        else:
            rules = {
                name: settings[name] for name in settings if name in self.game.parameters.rules
            }
            self._adopt(self.game.parse(str(own), **rules), self._limit)
        self.worker.wait(1)  # long enough to load a compiled solver, so it appears solved

    def load(self, puzzle: Any) -> None:
        """Show a puzzle of your own: a position, or anything that the game's `parse` takes.

        It is solved within the present move limit, and stays until a control other than that limit
        or a rule changes.
        """
        if isinstance(puzzle, Position):
            check_text_keeps_rules(puzzle, self.game)
            puzzle = str(puzzle)
        with self.worker.lock:
            if self._state.editing:
                self._editor_done(None)
            self._read(puzzle, self._limit)

    def _lay_out(self) -> None:
        pages = {"Solution": [self.status, self.stepper], "Play": [self.status]}
        if self.game.brushes:
            pages["Enter your own"] = [self.status]
        boxes = [ipywidgets.VBox(page) for page in pages.values()]
        self.tabs = ipywidgets.Tab(boxes, titles=list(pages), selected_index=self._state.tab)
        self.tabs.observe(self._tab_clicked, "selected_index")
        tools: list[ipywidgets.Widget] = [self.controls]
        if self.campaign:
            tools += [self.campaign, self.campaign.bookmark]
        self._arrange_sided([self.tabs], [*tools, self.notice, self.text])
        self.add_class("pw-explorer")

    @property
    def _limit(self) -> int | None:
        return self.controls.values.get("max_moves")

    # What the user does

    def _control_moved(self, name: str) -> None:
        with self.worker.lock:
            own = self._own_puzzle_after(name)
            if own is not None:
                self._adopt(own, self._limit)
                return
            if self._switches_to_campaign(name):
                self._reset_rules()  # those of the last puzzle would spoil its levels
            self._deal()

    def _own_puzzle_after(self, moved: str) -> Position | None:
        """The user's own puzzle outlasts a change of the limit or of a rule, and no other."""
        own = self._state.own
        if own is None or moved == "max_moves":
            return own
        if moved in self.game.parameters.rules:
            with suppress(ValueError):  # it may be no puzzle under that rule
                changed = self.game.parse(str(own), **{moved: self.controls.values[moved]})
                self._state.own = changed  # the same puzzle, so it needs no way back
                return changed
        return None

    def _switches_to_campaign(self, moved: str) -> bool:
        if moved in (*LEVEL_CONTROLS, *self.game.parameters.rules, "seed", "max_moves"):
            return False
        return self._level_of_controls() is not None

    def _level_of_controls(self) -> Level | None:
        if self.campaign and self.controls.in_use(LEVEL_CONTROLS):
            return Level(self.controls.values["chapter"], self.controls.values["number"])
        return None

    def _reset_rules(self) -> None:
        parameters = self.game.parameters
        self.controls.show(parameters.spread(parameters.checked_rules({})))

    def _open_level(self, level: Level, moves: str = "") -> None:
        with self.worker.lock:
            self._state.campaign.resume(level, moves)
            self.controls.match(level._asdict())
            self._deal()

    def _resume_level(self, level: Level, moves: str) -> None:
        """The level at which the last visit stopped."""
        self._open_level(level, moves)

    def _press(self, button: str) -> None:
        """A button in the status line or beside a remark."""
        state = self._state
        with self.guard():
            if button == KEEP_LOOKING:
                self._deal(after=state.next_seed)
            elif button == TRY_ANOTHER:
                self._deal_next_winnable()
            elif button == LOOK_FURTHER and state.position:
                self._searches.solve(state.position, None, state.campaign.level)
            elif button == GO_BACK and state.earlier:
                self._adopt(state.go_back(), None)
            elif button == STANDARD_RULES:
                self._reset_rules()
                self._deal()
            elif state.other_goal and button == state.other_goal.label:
                self.controls.inputs["goal"].value = state.other_goal.value

    def _paste(self, text: str) -> None:
        with self.worker.lock:
            if self.editor and self._state.editing:
                self.editor.write(text)
            else:
                self._read(text, None)

    def _read(self, typed: Any, limit: int | None) -> None:
        with self.text.reading():
            position = self.game.parse(typed)
        if self.text.error:  # the last puzzle stays on screen
            self._state.typing_error = self.text.error
            self._render()
        else:
            self._adopt(position, limit)
            self._state.limit_dropped = limit is None and self._limit is not None

    def _tab_clicked(self, change: Any) -> None:
        """What the user was entering on the last tab becomes the puzzle."""
        state = self._state
        with self.guard():
            if change.new == state.tab:  # it was `_render` that turned to it
                return
            if self.editor and state.editing:
                drawing = self.editor.drawing
                if drawing is not None and drawing != state.position:
                    self._adopt_drawing(drawing)
            elif state.tab == PLAY:
                laid = self._laid()
                if laid is not None:
                    self._adopt(laid, self._limit)
            state.open_tab(change.new)
            self._render()

    def _edit(self, start: Position) -> None:
        """The player's Edit button."""
        self._state.to_edit = start
        self.tabs.selected_index = ENTER

    def _editor_done(self, drawing: Position | None, tab: int = PLAY) -> None:
        """The editor's Play this and Solve buttons or, with no drawing, its Back button."""
        state = self._state
        if not state.editing:  # a second click, sent before the first had closed the editor
            return
        if drawing is None:
            state.open_tab(state.tab_before_editor)
        else:
            self._adopt_drawing(drawing)
            state.open_tab(tab)
        self._render()

    def _follow_player(self, event: Event) -> None:
        run, state = event.after, self._state
        if event.action == "limit":
            self.controls.show({"max_moves": run.max_moves})
            self._searches.solve(run.start, run.max_moves, state.campaign.level)
        state.typing_error = ""
        state.campaign.follow(run)
        self._render()

    def _laid(self) -> Position | None:
        """Pieces played into an empty board are a start that is being entered."""
        if self.player is None or self._in_player is not self._state.shown:
            return None
        run = self.player.run
        began_empty = self.game.any_order and run.start == run.start.blank()
        if began_empty and run.moves and not run.position.solved:
            return run.position
        return None

    # Asking for a puzzle

    def _adopt_drawing(self, drawing: Position) -> None:
        limit = self.editor.max_moves if self.editor else None
        if limit:
            self.controls.show({"max_moves": limit})
        self._adopt(drawing, limit)

    def _adopt(self, own: Position, limit: int | None) -> None:
        """Make this the puzzle, as the user's own."""
        self._state.ask_for(own, self._laid())
        self.controls.match(self.game.parameters.spread(own.keywords(), keep_own=True))
        self._searches.solve(own, limit)

    def _deal(self, *, after: int | None = None, winnable: bool = False) -> None:
        self._state.ask_for(None, self._laid())
        self._state.seeded = self.controls.in_use(["seed"])
        self.text.warning = ""
        self.controls.relax()
        self._searches.deal(self._level_of_controls(), after=after, winnable=winnable)

    def _deal_first(self) -> None:
        """The opening puzzle, which the app chooses in its own way."""
        self._deal()

    def _deal_next_winnable(self) -> None:
        self.controls.show({"seed": self.controls.seed.value + 1})
        self._deal(winnable=True)

    # The screen

    def show_status(self, kind: str, text: str, *, cancel: bool = False) -> None:
        self._state.report = StatusText(kind, text, cancel=cancel)
        self._render_status()  # alone, since this may be an error from drawing the rest

    def _render(self) -> None:
        """Bring every part into line with the state. To do so twice changes nothing."""
        state = self._state
        if self.editor and not state.editing:
            self.editor.leave()
        reveal(self.controls, not state.editing)  # between the editor's going and its coming
        if state.shown is not None:
            self.stepper.show(state.shown, state.solutions)
            if state.tab == PLAY:
                self._render_player(state.shown)
            if state.editing:
                self._render_editor(state.shown)
            else:
                self.text.show(str(state.shown.start), error=state.typing_error)

        self.tabs.selected_index = state.tab
        if self.campaign:
            self.campaign.show(state.campaign, hidden=state.editing)
            self.controls.hide(() if state.needs_level_sliders else LEVEL_CONTROLS)
        self.notice.lines = state.remarks()
        set_class(self, "pw-unanswered", state.failure is not None)
        self._render_status()

        with self.hold_trait_notifications():  # last, since an observer may load another puzzle
            self.set_trait("result", state.result)
            self.set_trait("position", state.position)

    def _render_status(self) -> None:
        state = self._state
        line = state.status()
        offers = {line.button: partial(self._press, line.button)} if line.button else {}
        if state.next_board is not None:
            offers[NEXT_PIECES] = partial(self._edit, state.next_board)
        self.status.show(line.kind, line.text, cancel=line.cancel, offers=offers)
        # The player and the editor give their own answers, so there this line is for trouble.
        if state.tab == PLAY:
            reveal(self.status, state.in_trouble)
        else:
            reveal(self.status, not state.editing)
        if self.player:
            reveal(self.player.status, not state.in_trouble)

    def _render_player(self, shown: Result) -> None:
        before = self._in_player
        if shown is before:
            return
        if self.player is None:
            self.player = Player(shown.start, max_moves=shown.max_moves, host=self)
            self.player.on_edit = self._edit
            self.player.on_event(self._follow_player)
            self.tabs.children[PLAY].children += (self.player,)
        elif before and shown.start == before.start and shown.max_moves != before.max_moves:
            self.player.limit(shown.max_moves)
        else:
            self.player.load(shown.start, max_moves=shown.max_moves)
        self._in_player = shown
        another = {TRY_ANOTHER: partial(self._press, TRY_ANOTHER)}
        self.player.if_impossible = another if self._state.offers_another else {}

        campaign = self._state.campaign
        if campaign.next_level:
            self.player.extras = {"Next puzzle": partial(self._open_level, campaign.next_level)}
        elif self.campaign:
            self.player.extras = {}
        if campaign.level and campaign.saved_moves and not self.player.run.moves:
            with suppress(ValueError):  # a browser may have kept anything
                self.player.restore(campaign.saved_moves)

    def _render_editor(self, shown: Result) -> None:
        to_edit = self._state.to_edit
        if self.editor is None:
            self.editor = self._make_editor(emptied(shown.start) if to_edit is None else to_edit)
        if not self.editor.is_open:
            self.editor.enter(to_edit, shown.start, self.controls.values)

    def _make_editor(self, start: Position) -> EditorTab:
        solve = partial(self._editor_done, tab=SOLUTION)
        editor = EditorTab(self, start, self.text, self._editor_done, solve)
        self.tabs.children[ENTER].children += (editor,)
        tools = self.children[-1]
        tools.children = [editor.tools, editor.controls, *tools.children]
        return editor

    def _picture(self) -> tuple[Sequence[Scene], str]:
        scenes, verdict = self.stepper._picture()
        if self._state.tab == PLAY:
            return scenes[:1], f"{self.game.title}. Run this in Jupyter to play."
        sentences = [f"{self.game.title} explorer", verdict, "Run this in Jupyter for the sliders."]
        return scenes, ". ".join(sentence for sentence in sentences if sentence)
