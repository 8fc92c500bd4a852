"""Read back a list or an array, as Python or numpy prints it. No code is run."""

import re
from typing import Any

_LIST = re.compile(r"(?s)\(?(array\()?\[.*\](,[^][]*)?\)*")
_DTYPE = re.compile(r",\s*dtype=[^()]*(?=\))")
_NUMPY_VALUE = re.compile(r"np\.\w+\(([^()]*)\)")
_TOKEN = re.compile(r"""(["']).*?\1|[][]|(?:array)?\(|[^][\s,()]+""")
_WORDS = {"True": 1, "False": 0, "None": None, "nan": None}
_DEEPEST = 4  # a list of grids has three levels


def without_dtype(text: str) -> str:
    """An array's text without the `dtype=...` at its end, which would pass for a rule."""
    return _DTYPE.sub("", text)


def printed_list(text: str) -> list[Any] | None:
    """The nested list that the text shows, or None. Lists side by side count as one list."""
    if not _LIST.fullmatch(text.strip()):
        return None
    outermost: list[Any] = []
    unclosed = [outermost]
    for match in _TOKEN.finditer(_NUMPY_VALUE.sub(r"\1", text)):
        token = match[0]
        inside = len(unclosed) > 1
        if token == "[":
            if len(unclosed) > _DEEPEST:
                return None
            inner: list[Any] = []
            unclosed[-1].append(inner)
            unclosed.append(inner)
        elif token == "]" and inside:
            unclosed.pop()
        elif inside and not token.endswith("("):
            unclosed[-1].append(_value(token))
    if len(outermost) == 1:
        return outermost[0]
    if len({holds_lists(item) for item in outermost}) > 1:
        return None  # grids beside loose rows, which only the lines of the text can sort out
    return outermost


def holds_lists(item: Any) -> bool:
    return isinstance(item, list) and any(isinstance(part, list) for part in item)


def _value(token: str) -> Any:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "\"'":
        return token[1:-1].replace("\\n", "\n")
    if whole := re.fullmatch(r"(\d{1,9})\.?0*", token):
        return int(whole[1])
    return _WORDS.get(token, token)
