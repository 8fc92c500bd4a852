"""Run the app's notebook cell with no Jupyter. Its widgets' messages go to the page as JSON."""

import ast
import json
import random
from collections.abc import Callable
from typing import Any

import comm

from puzzlewidgets.widgets.app import App


def make_app(cell: str) -> App:
    """The App that ends the cell. It always opens on one puzzle, which the still picture shows."""
    *statements, last = ast.parse(cell).body
    names: dict[str, Any] = {}
    random.seed(0)
    try:
        exec(ast.unparse(ast.Module(statements, [])), names)
        return eval(ast.unparse(last), names)
    finally:
        random.seed()


class AppHost:
    """It does for the app what a Jupyter kernel would. `post` sends a text to the page."""

    def __init__(self, cell: str, post: Callable[[str], None]) -> None:
        self._post = post
        self._request = ""  # the id of the page's message that is being handled
        comm.create_comm = self._create_comm
        self._app = make_app(cell)
        self._send("show", id=self._app.model_id)

    def hear(self, text: str) -> None:
        request = json.loads(text)
        self._request = request["id"]
        try:
            target = comm.get_comm_manager().get_comm(request["content"]["comm_id"])
            if target:  # or the widget was closed while the message was on its way
                target.handle_msg(request | {"buffers": []})
        finally:
            self._send("idle")  # a widget holds its next change back until it hears this
            self._request = ""

    def _create_comm(self, **options: Any) -> comm.BaseComm:
        return _Comm(self._send, **options)

    def _send(self, kind: str, **fields: Any) -> None:
        message = {"kind": kind, "parent_header": {"msg_id": self._request}, **fields}
        self._post(json.dumps(message))


class _Comm(comm.BaseComm):
    def __init__(self, send: Callable[..., None], **options: Any) -> None:
        self._send = send
        super().__init__(**options)

    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any
    ) -> None:
        assert not buffers, "The app's widgets send no binary data."
        self._send(msg_type, content={"comm_id": self.comm_id, "data": data}, metadata=metadata)
