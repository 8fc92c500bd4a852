"""JavaScript and CSS files as single texts, since anywidget and a saved page have no URLs.

A file is named by its path in the package, such as "web/board.js".
A module may `import { a, b as c } from "./other.js"`, and `export` a function, class or const.
"""

import json
import re
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def script(name: str | Path) -> str:
    """An ES module for anywidget, whose widget is the file's default export."""
    recovering = expression("web/late_start.js") + ".recovering"
    return f"export default {recovering}({expression(name)}.default);\n"


def expression(name: str | Path) -> str:
    """An expression whose value is a file's exports. Each file keeps a scope of its own."""
    scopes: dict[Path, str] = {}
    entry = _include(PACKAGE / name, scopes, ())
    body = "\n".join(['"use strict";', "const $files = {};", *scopes.values(), f"return {entry};"])
    return f"(() => {{\n{body}\n}})()".replace("</script", r"<\/script")


def style(*names: str) -> str:
    paths = [PACKAGE / name for name in ("web/theme.css", *names)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _include(path: Path, scopes: dict[Path, str], importers: tuple[Path, ...]) -> str:
    """Add a file to `scopes`, after those that it imports. Returns the name of its exports."""
    path = path.resolve()
    if path in importers:
        raise ValueError(f"{path.name} and {importers[-1].name} import each other.")
    exports = f"$files[{json.dumps(f'{path.parent.name}/{path.name}')}]"

    def imported(match: re.Match[str]) -> str:
        other = _include(path.parent / match[2], scopes, (*importers, path))
        return f"const {{{match[1].replace(' as ', ': ')}}} = {other};"

    if path not in scopes:
        source = _IMPORT.sub(imported, path.read_text(encoding="utf-8"))
        names = [name for _, name in _EXPORT.findall(source)]
        source, default = re.subn(r"(?m)^export default", "const $default =", source)
        source = _EXPORT.sub(r"\1", source)
        other = re.search(r"(?m)^(import|export)\b.*", source)
        if other:
            raise ValueError(f"{path.name} has a line that cannot be joined: {other[0]}")
        if default:
            names.append("default: $default")
        scopes[path] = f"{exports} = (() => {{\n{source}\nreturn {{ {', '.join(names)} }};\n}})();"
    return exports
