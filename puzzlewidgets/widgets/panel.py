"""What the larger widgets are made on: a game, a status line, and a worker for its searches."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import anywidget
import ipywidgets
import traitlets

from puzzlewidgets.core import Budget, Game
from puzzlewidgets.play.coach import Coach
from puzzlewidgets.widgets.lifetime import Pictured
from puzzlewidgets.widgets.status import StatusLine
from puzzlewidgets.widgets.worker import Job, Meter, Show, Worker, show_error


class Shown(traitlets.Any):
    """A value on screen, to observe and link. The widget itself writes it with `set_trait`.

    With `waits`, reading it waits for the search. Assigning to it calls the method named `setter`.
    """

    def __init__(self, *, waits: bool = False, setter: str | None = None, help: str = "") -> None:
        super().__init__(None, allow_none=True, read_only=setter is None, help=help)
        self._waits = waits
        self._setter = setter
        self.__doc__ = help

    def get(self, obj: Any, cls: Any = None) -> Any:
        if self._waits and hasattr(obj, "worker"):
            obj.worker.wait()
        return super().get(obj, cls)

    def __set__(self, obj: Any, value: Any) -> None:
        if self._setter is None:
            super().__set__(obj, value)
        elif value is not None and value != super().get(obj):  # a link may pass on "no puzzle"
            getattr(obj, self._setter)(value)


class Panel(Pictured, ipywidgets.GridBox):
    """A panel that is part of a `host` shares its worker, time limit and answers."""

    def __init__(
        self,
        game: Game | None,
        time_limit: float | None = None,
        *,
        host: "Panel | None" = None,
    ) -> None:
        Budget(time_limit=time_limit)  # a bad limit fails here, not in each search
        super().__init__()
        self.game = cast(Game, game)  # None only for a panel that never asks for it
        self.status = StatusLine()
        self.status.on_msg(self._hear_status)
        self._has_host = host is not None
        if host is None:
            self.coach: Coach = Coach()
            self.worker: Worker = Worker(game, time_limit)
        else:
            self.coach = host.coach
            self.worker = host.worker
        self.add_class("pw-panel")

    def show_status(self, kind: str, text: str, *, cancel: bool = False) -> None:
        """Tell the user of a search's progress, or of an error."""
        self.status.show(kind, text, cancel=cancel)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Change the screen in answer to the browser, with any error shown in the status line."""
        with self.worker.lock:
            try:
                yield
            except Exception as error:
                show_error(self.show_status, error)

    def _hear_status(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        with self.guard():
            offer = self.status.offers.get(message.get("label", ""))
            if offer:
                offer()
            elif message.get("action") == "cancel":
                self.worker.cancel(self)

    def _submit(
        self,
        job: Job,
        failed: Show | None = None,
        *,
        stale: ipywidgets.DOMWidget | None = None,
        meter: Meter | None = None,
    ) -> None:
        self.worker.submit(self, job, self.show_status, failed=failed, stale=stale, meter=meter)

    def _settle(self) -> None:
        self.worker.wait(10)

    def _drop(self) -> None:
        self.worker.drop(self)

    def _arrange(self, *columns: Sequence[ipywidgets.Widget]) -> None:
        """Columns side by side, which go one above the other in a narrow pane."""
        self.children = [ipywidgets.VBox(column).add_class("pw-fit") for column in columns]
        if len(columns) > 1:
            self.add_class("pw-columns")

    def _arrange_sided(
        self, main: Sequence[ipywidgets.Widget], tools: Sequence[ipywidgets.Widget]
    ) -> None:
        """A board with its tools to the left, or below it on a phone."""
        self.children = [ipywidgets.VBox(main).add_class("pw-fit"), ipywidgets.VBox(tools)]
        self.add_class("pw-sided")

    def close(self) -> None:
        if hasattr(self, "worker"):  # not if the constructor refused its arguments
            self._drop()
            if not self._has_host:
                self.worker.close()
            self.status.close()
        super().close()


def reveal(widget: ipywidgets.DOMWidget, shown: bool) -> None:
    """Show or hide a widget."""
    if isinstance(widget, anywidget.AnyWidget):  # its views do not follow a change of class
        widget.layout.display = None if shown else "none"
    else:  # which may share its layout with others
        set_class(widget, "pw-hidden", not shown)


def set_class(widget: ipywidgets.DOMWidget, name: str, present: bool) -> None:
    if present:
        widget.add_class(name)
    else:
        widget.remove_class(name)
