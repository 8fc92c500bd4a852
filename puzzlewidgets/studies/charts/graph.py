"""The whole graph of a puzzle's positions, as a chart."""

import math
from collections import defaultdict
from typing import Unpack

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from puzzlewidgets.core import Budget, Limits, Position
from puzzlewidgets.core.arguments import whole
from puzzlewidgets.core.state_graph import StateGraph, depths, distances, explore
from puzzlewidgets.core.words import plural
from puzzlewidgets.drawing import palette

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
PATH, DEAD = palette.COLORS["red"], palette.MUTED


def plot_graph(
    position: Position,
    *,
    max_positions: int = 5_000,
    ax: Axes | None = None,
    **limits: Unpack[Limits],
) -> Axes:
    """Draw each position that can be reached as a dot, and each move as a line.

    Across is the fewest moves from the start. Up, and the color, is the fewest moves to a win, so
    the shortest solutions form a diagonal, and one is marked. Dead ends, from which nothing wins,
    are crosses along the top. A graph of more than `max_positions` is refused.
    """
    if not isinstance(position, Position):
        raise TypeError(f"Expected a position, but got {position!r}. Make one with a game's parse.")
    most = whole("max_positions", max_positions, 1)
    graph = explore(position, most + 1, Budget(**limits))
    if len(graph) > most:
        raise ValueError(
            f"This puzzle has more than {plural(most, 'position')}, too many to read in one "
            "picture. Take a smaller puzzle, raise max_positions, or watch it in SearchView."
        )
    far = distances(graph)
    farthest = max(far.values(), default=0)
    band = max(0.44, farthest / 6)  # half the height of the dead ends' row
    top = farthest + 0.9 + band
    places, crowd = _places(graph, far, top, band)
    ax = ax or pyplot.subplots(figsize=(8, 5.5), layout="constrained")[1]

    edges = {frozenset((a, b)): (places[a], places[b]) for a in graph for b in graph[a] if a != b}
    alpha = min(0.6, max(0.02, 20 / (len(edges) + 1) ** 0.7))
    ax.add_collection(LineCollection(list(edges.values()), color="grey", lw=0.5, alpha=alpha))
    columns = 1 + max(x for x, _ in places.values())
    cell = min(460 / columns, 300 / (top + 1))  # in points
    size = min(80, max(5, 0.5 * cell**2 / crowd))
    if far:
        x, y = np.array([places[at] for at in far]).T
        dots = ax.scatter(x, y, size, list(far.values()), lw=0, zorder=2, label="can be won")
        dots.set_cmap("viridis")
        dots.set_clim(0, max(1, farthest))
    if dead := [places[at] for at in graph if at not in far]:
        x, y = np.array(dead).T
        stroke = min(1.2, 0.4 + size / 30)
        ax.scatter(x, y, 0.7 * size, DEAD, marker="x", lw=stroke, zorder=2, label="dead end")
    path = [position]
    while far.get(path[-1]):
        path.append(min((at for at in graph[path[-1]] if at in far), key=far.__getitem__))
    if position in far:
        line = np.array([places[at] for at in path]).T
        ax.plot(
            *line, "o-", color=PATH, lw=2, ms=size**0.5 + 3, mfc="none", label="a shortest path"
        )
    for word, at in {"start": position, "win": path[-1]}.items():
        if word == "start" or (at.solved and at != position):
            ax.annotate(word, places[at], (-24, -16), textcoords="offset points", weight="bold")

    ticks = [t for t in MaxNLocator(integer=True).tick_values(0, max(1, farthest)) if t <= farthest]
    rows = {t: f"{t:g}" for t in ticks if far} | ({top: "never"} if dead else {})
    ax.set_yticks(list(rows), list(rows.values()))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    verdict = f"won in {plural(far[position], 'move')}" if position in far else "impossible"
    ax.set(xlabel="Moves from the start", ylabel="Moves to a win")
    ax.set_title(f"{plural(len(graph), 'position')}, {plural(len(dead), 'dead end')}: {verdict}")
    ax.margins(0.07, 0.09)
    ax.spines[["top", "right"]].set_visible(False)
    legend = ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.11), ncols=3, frameon=False)
    for handle in legend.legend_handles[: bool(far) + bool(dead)]:
        handle.set(sizes=[40], linewidth=1.2)  # type: ignore[union-attr]
    return ax


def _places(
    graph: StateGraph, far: dict[Position, int], top: float, band: float
) -> tuple[dict[Position, tuple[float, float]], int]:
    """Where each dot goes, and the most that share a place.

    Those with the same two distances fill a disc there, as a sunflower's seeds do.
    """
    discs = defaultdict(list)
    for position, depth in depths(graph).items():
        discs[depth, far.get(position, top)].append(position)
    most = {
        dead: max((len(disc) for (_, y), disc in discs.items() if (y == top) == dead), default=0)
        for dead in (False, True)
    }
    places = {}
    for (x, y), positions in discs.items():
        for i, position in enumerate(positions):
            out, angle = math.sqrt(i / most[y == top]), i * GOLDEN_ANGLE
            up = (band if y == top else 0.44) * out * math.sin(angle)
            places[position] = x + 0.44 * out * math.cos(angle), y + up
    return places, most[False] or most[True]
