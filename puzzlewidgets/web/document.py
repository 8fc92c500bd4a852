"""The HTML around every saved page: one file, with its own theme, that can make no request."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from puzzlewidgets.web.bundler import style

_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<body>
{body}
</html>
"""
_NO_NETWORK = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)


def write_document(path: Path, *, title: str, sheets: Sequence[str], body: str) -> None:
    """`title` is plain text, `sheets` are the names of CSS files, and `body` is HTML."""
    document = _DOCUMENT.format(
        policy=_NO_NETWORK,
        title=escape(title),
        style=style(*sheets, "web/page.css"),
        body=body,
    )
    path.write_text(document, encoding="utf-8", errors="xmlcharrefreplace")


def json_element(name: str, value: Any) -> str:
    """An element with this id, whose text is the value as JSON."""
    text = json.dumps(value, separators=(",", ":"))
    text = text.replace("<", "\\u003c")  # or "</script>" in a title would end the element
    return f'<script type="application/json" id="{name}">{text}</script>'
