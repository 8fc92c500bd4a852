"""Where a chart of a puzzle's whole graph puts each position, for any painter.

A place is (moves from the start, moves to a win). Dead ends have a row of their own, at the top.
"""

import math
from collections import defaultdict

from puzzlewidgets.core import Budget, Position
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.state_graph import depths, distances, explore
from puzzlewidgets.core.words import plural

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
DISC = 0.44  # the radius, in moves, of the dots that share both distances
X_LABEL = "Moves from the start"
Y_LABEL = "Moves to a win"

XY = tuple[float, float]


class GraphLayout:
    """Positions with the same two distances fill a disc, as a sunflower's seeds do."""

    def __init__(self, start: Position, max_positions: int, budget: Budget) -> None:
        most = whole("max_positions", max_positions, 1)
        self.start = start
        self.graph = explore(start, most + 1, budget)
        if len(self.graph) > most:
            raise ValueError(
                f"This puzzle has more than {plural(most, 'position')}, too many to read in one "
                "picture. Take a smaller puzzle, raise max_positions, or watch it in SearchView."
            )
        self.to_win = distances(self.graph)
        self.dead_ends = [position for position in self.graph if position not in self.to_win]
        self.farthest = max(self.to_win.values(), default=0)
        dead_radius = max(DISC, self.farthest / 6)  # their discs are drawn taller
        self.dead_row = self.farthest + 0.9 + dead_radius

        discs: dict[XY, list[Position]] = defaultdict(list)
        for position, depth in depths(self.graph).items():
            discs[depth, self.to_win.get(position, self.dead_row)].append(position)
        alive = {center: disc for center, disc in discs.items() if center[1] != self.dead_row}
        dead = {center: disc for center, disc in discs.items() if center[1] == self.dead_row}
        self.places = _spread(alive, DISC) | _spread(dead, dead_radius)

        columns = 1 + max(x for x, _ in self.places.values())
        cell = min(460 / columns, 300 / (self.dead_row + 1))  # in points
        crowd = max(map(len, (alive or dead).values()))
        self.dot_area = min(80, max(5, 0.5 * cell**2 / crowd))  # in square points

    def lines(self) -> list[tuple[XY, XY]]:
        """A line for each move. A move and its reverse share one."""
        lines = {}
        for position, neighbors in self.graph.items():
            for after in neighbors:
                if after != position:
                    lines[frozenset((position, after))] = self.places[position], self.places[after]
        return list(lines.values())

    def shortest_path(self) -> list[Position]:
        """From the start to a win, or empty if there is no way."""
        if self.start not in self.to_win:
            return []
        path = [self.start]
        while self.to_win[path[-1]] > 0:
            winnable = [after for after in self.graph[path[-1]] if after in self.to_win]
            path.append(min(winnable, key=self.to_win.__getitem__))
        return path

    def landmarks(self) -> dict[str, XY]:
        """The words to write on the chart, with their places."""
        words = {"start": self.places[self.start]}
        path = self.shortest_path()
        if len(path) > 1:
            words["win"] = self.places[path[-1]]
        return words

    def title(self) -> str:
        verdict = "impossible"
        if self.start in self.to_win:
            verdict = f"won in {plural(self.to_win[self.start], 'move')}"
        positions = plural(len(self.graph), "position")
        return f"{positions}, {plural(len(self.dead_ends), 'dead end')}: {verdict}"


def line_opacity(count: int) -> float:
    """The more lines there are, the fainter each is."""
    return min(0.6, max(0.02, 20 / (count + 1) ** 0.7))


def _spread(discs: dict[XY, list[Position]], y_radius: float) -> dict[Position, XY]:
    """Each disc's positions on a sunflower's spiral about its center. The fullest fills it."""
    fullest = max(map(len, discs.values()), default=0)
    places = {}
    for (x, y), positions in discs.items():
        for i, position in enumerate(positions):
            out = math.sqrt(i / fullest)
            across = DISC * out * math.cos(i * GOLDEN_ANGLE)
            up = y_radius * out * math.sin(i * GOLDEN_ANGLE)
            places[position] = x + across, y + up
    return places
