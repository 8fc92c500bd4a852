// A game in progress on a saved page, as play/run.py has it in Python, under a game's rules.js.

const sameSpots = (a, b) => a.length === b.length && a.every((spot, i) => String(spot) === String(b[i]));

// Scenes from rules.js give each cell its look, and may leave out what is empty.
function frame(scene, position) {
  const looks = [...new Set(scene.cells.map((cell) => cell[3]))];
  const cells = scene.cells.map(([id, row, column, look]) => [id, row, column, looks.indexOf(look)]);
  return { style: "blocks", holes: [], labels: [], marks: [], tray: [], caption: "", ...scene, looks, cells, position };
}

export class Run {
  // With `anyOrder`, moves commute, so that any piece can be lifted.
  constructor(rules, { limit = null, anyOrder = false } = {}) {
    Object.assign(this, { rules, limit, anyOrder, past: [{ line: [], position: rules.start }] });
  }

  get line() {
    return this.past.at(-1).line;
  }

  get position() {
    return this.past.at(-1).position;
  }

  get text() {
    return this.rules.text(this.position);
  }

  get solved() {
    return this.rules.solved(this.position);
  }

  get moves() {
    return this.rules.moves(this.position);
  }

  get placed() {
    return this.anyOrder ? this.line : [];
  }

  still() {
    return frame(this.rules.scene(this.position), this.text);
  }

  // The event and the name of the move that a gesture asks for. No name means that it is illegal.
  read({ spots, piece }) {
    if (this.anyOrder && !piece) {
      return ["lift", this.placed.find((move) => move.spots.some((spot) => sameSpots([spot], spots)))?.name];
    }
    const back = [...spots].reverse();
    const fits = (move) => sameSpots(move.spots, spots) || (move.reversible && sameSpots(move.spots, back));
    return ["move", this.moves.find((move) => (move.piece ?? null) === (piece ?? null) && fits(move))?.name];
  }

  // Play an event, and give the frames that show it. If it cannot be played, give nothing.
  act(event, name) {
    const { rules, past, line } = this;
    if (event === "move") {
      const move = !this.solved && line.length !== this.limit && this.moves.find((each) => each.name === name);
      if (!move) return null;
      const [before, { position, scenes = [] }] = [this.text, rules.play(this.position, move)];
      past.push({ line: [...line, move], position });
      return scenes.length ? scenes.map((scene, i) => frame(scene, i + 1 < scenes.length ? before : this.text)) : [this.still()];
    }
    if (event === "lift" && this.placed.some((move) => move.name === name)) {
      const rest = line.filter((move) => move.name !== name);
      past.push({ line: rest, position: rest.reduce((at, move) => rules.play(at, move).position, rules.start) });
    } else if (event === "undo" && past.length > 1) past.pop();
    else if (event === "restart" && past.length > 1) past.length = 1;
    else return null;
    return [this.still()];
  }
}
