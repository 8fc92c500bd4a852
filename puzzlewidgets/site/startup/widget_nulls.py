"""Let None be null in a widget's messages, as it is with a Jupyter server.

JupyterLite's kernel would send None as undefined, and deliver null as Pyodide's `jsnull`.
"""

from typing import Any


def load_ipython_extension(_shell: Any) -> None:
    from pyodide.ffi import jsnull
    from pyodide_kernel.comm import Comm

    publish = Comm.publish_msg
    handle = Comm.handle_msg

    def publish_msg(comm: Any, msg_type: str, data: Any = None, **options: Any) -> None:
        publish(comm, msg_type, _replaced(data or {}, None, jsnull), **options)

    def handle_msg(comm: Any, message: Any) -> None:
        handle(comm, _replaced(message, jsnull, None))

    Comm.publish_msg = publish_msg
    Comm.handle_msg = handle_msg


def _replaced(value: Any, old: Any, new: Any) -> Any:
    if value is old:
        return new
    if isinstance(value, dict):
        return {key: _replaced(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_replaced(item, old, new) for item in value]
    return value
