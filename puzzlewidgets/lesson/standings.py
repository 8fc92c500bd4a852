"""The table of a contest. It has a file of its own so that the checks load without pandas."""

import pandas as pd

from puzzlewidgets.lesson.ranking import Entry


class Standings(pd.DataFrame):
    """A DataFrame that shows each note whole, and a blank where an entry has no rank."""

    def __repr__(self) -> str:
        return self._shown().to_string()

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return self._shown().to_html()

    def _shown(self) -> pd.DataFrame:
        return self.astype(object).where(self.notna(), "")


def standings(rows: list[Entry]) -> Standings:
    table = pd.DataFrame(rows, columns=list(Entry._fields)).set_index("heuristic")
    return Standings(table.astype({"rank": "Int64", "expanded": "Int64"}))
