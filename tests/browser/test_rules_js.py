"""Each game's rules.js is held to its rules.py, on seeded gestures, legal or not."""

import json
import random
from collections import Counter

import pytest

from puzzlewidgets import blockgrid, kanoodle, match3
from puzzlewidgets.core import Gesture
from puzzlewidgets.drawing.scene_json import frame_json
from puzzlewidgets.experiments.page import page_data, rules_for
from puzzlewidgets.experiments.protocol import Protocol
from puzzlewidgets.web.bundler import expression

STARTS, STEPS = 50, 40
OWN_KIT = {"A": "##/#.", "B": "###", "C": "##/##", "D": ".#./###", "E": "##"}


def boards(vertical, run):
    def make(seed):
        shape = {"colors": 2 + seed % 2, "blocks": 3 * run + seed % 5, "size": (5, 4 + seed % 3)}
        return match3.random_board(seed=seed, vertical=vertical, run=run, **shape)

    return make


def puzzles(hand, goal):
    def make(seed):
        keywords = {"pieces": 1 + seed % 7, "size": (5, 5 + seed % 2), "hand": hand, "goal": goal}
        return blockgrid.GAME.sample(seed=seed, **keywords)

    return make


def cases(placed, **keywords):
    return lambda seed: kanoodle.shake(seed=seed, pieces=placed[seed % len(placed)], **keywords)


VARIANTS = {
    **{f"match3 vertical={v} run={n}": boards(v, n) for v in (False, True) for n in (3, 4, 5)},
    **{
        f"blockgrid hand={n} goal={goal}": puzzles(n, goal)
        for n in range(1, 6)
        for goal in ("clear", "place")
    },
    "kanoodle": cases([2, 4, 5, 6]),
    "triangle": cases([4, 5], outline="triangle"),
    "pyramid": cases([1, 4, 4, 5, 5], outline="pyramid"),
    "pentominoes": cases([4, 5, 6], kit="pentominoes"),
    "own kit": cases([0, 1], kit=OWN_KIT),
}

# Each step's outcome, in the words of `told` and `listed` below.
PLAY = """([page, walks]) => walks.map((steps, i) => {
    const run = begin(page, rules, page.puzzles[i]);
    const told = (frame) => [
        frame.position, frame.size, frame.holes, frame.labels, frame.style,
        frame.cells.map(([, r, c, look]) => `${r},${c} ${frame.looks[look].fill}`).sort(),
        new Set(frame.cells.map(([id]) => id)).size,
        frame.marks.map(([r, c, kind]) => `${r},${c} ${kind}`).sort(),
        frame.tray.map((piece) => [piece.name, piece.ready, piece.look.fill]),
    ];
    const listed = (m) => [m.name, m.piece ?? null, m.spots, m.clears ?? [], m.way ?? ""];
    const answers = [[told(run.still()), run.moves.map(listed)]];
    for (const [action, gesture] of steps) {
        const [event, name] = action === "gesture" ? run.read(gesture) : [action];
        const frames = run.act(event, name);
        const moves = run.moves.map((move) => move.name).join();
        answers.push(frames && [event, name ?? null, frames.map(told), run.solved, moves]);
    }
    return answers;
})"""


def told(frame):
    f = frame_json(frame)
    return [
        *(f[name] for name in ("position", "size", "holes", "labels", "style")),
        sorted(f"{r},{c} {f['looks'][look]['fill']}" for _, r, c, look in f["cells"]),
        len(f["cells"]),
        sorted(f"{r},{c} {kind}" for r, c, kind, _ in f["marks"]),
        [[piece["name"], piece["ready"], piece["look"]["fill"]] for piece in f["tray"]],
    ]


def listed(position):
    gestures = {str(move): position.gesture(move) for move in position.moves()}
    return [[name, g.piece, g.spots, g.clears, g.way] for name, g in gestures.items()]


def some_step(run, moves, chance):
    roll, scene = chance.random(), run.still().scene
    if roll < 0.06 or not moves or run.position.solved:
        return chance.choice(["undo", "undo", "restart"]), None
    gesture = run.position.gesture(chance.choice(moves))
    if roll < 0.55:
        return "gesture", gesture
    row, column = (chance.randrange(side) for side in scene.size)
    down, across = chance.choice([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (0, 2)])
    if not gesture.piece:
        anywhere = (row, column), (row + down, column + across)
        return "gesture", Gesture(gesture.spots[::-1] if roll < 0.7 else anywhere)
    if roll < 0.7:
        return "gesture", Gesture(((row, column),))
    if roll < 0.8 and run.line:  # a piece that may be used up
        gesture = run.start.gesture(run.line[0])
    shifted = tuple((r + down, c + across) for r, c in gesture.spots)
    return "gesture", Gesture(shifted, gesture.piece)


def walk(run, chance):
    steps, answers = [], [[told(run.still()), listed(run.start)]]
    moves = run.position.moves()
    for _ in range(STEPS):
        action, gesture = some_step(run, moves, chance)
        steps.append([action, gesture and {"spots": gesture.spots, "piece": gesture.piece}])
        try:
            event = run.act(action, gesture)
        except ValueError:
            answers.append(None)
            continue
        run, name = event.after, gesture and str(event.move)
        moves = run.position.moves()
        frames = list(map(told, event.frames))
        answers.append([event.action, name, frames, run.position.solved, ",".join(map(str, moves))])
    return steps, answers


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_page_plays_by_the_python_rules(browser, variant):
    starts = list(map(VARIANTS[variant], range(STARTS)))
    protocol = Protocol(starts, practice=False, lengths=False, max_moves=12)
    chance = random.Random(variant)
    walks, expected = zip(*(walk(run, chance) for run in protocol.runs), strict=True)
    with browser.new_page() as page:
        found = page.evaluate(
            f"""(text) => {{
                const {{ begin }} = {expression("experiments/page.js")};
                const {{ rules }} = {expression(rules_for(starts[0]))};
                return JSON.stringify(({PLAY})(JSON.parse(text)));
            }}""",
            json.dumps([page_data(protocol), walks]),
        )
    for start, mine, theirs in zip(starts, expected, json.loads(found), strict=True):
        assert theirs == json.loads(json.dumps(mine)), start
    kinds = Counter(answer and answer[0] for answers in expected for answer in answers[1:])
    assert kinds["move"] > 400
    assert kinds[None] > 100
