// A recorded search (see trace.py), indexed so that any moment of it can be drawn at once.

const NEVER = 2 ** 31 - 1;
const integers = (view) => view && new Int32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));
// What a node becomes when a step is done to it.
const STATES = { RESTART: "frontier", ADD: "frontier", EXPAND: "explored", DUPLICATE: "duplicate", SKIP: "duplicate", CUT: "cut", WIN: "win" };

export class Timeline {
  constructor(search) {
    for (const name of ["parents", "steps", "subjects", "lines", "ranks", "spots"]) this[name] = integers(search[name]);
    this.algorithm = search.algorithm;
    this.names = [];
    for (const [name, code] of Object.entries(search.codes)) this.names[code] = name;
    this.states = this.names.map((name) => STATES[name]);
    const count = this.parents.length;
    [this.born, this.depths, this.roots] = [0, 0, 0].map(() => new Int32Array(count));
    this.taken = new Int32Array(count).fill(NEVER); // when each node leaves the frontier
    this.stops = { expansion: [], layer: [] }; // the last step of each
    let [met, deepest] = [0, -1];
    this.subjects.forEach((node, step) => {
      if (node < met) {
        this.taken[node] = step;
        this.stops.expansion.push(step - 1);
        if (this.depths[node] > deepest) this.stops.layer.push(step - 1);
        deepest = Math.max(deepest, this.depths[node]);
        return;
      }
      const parent = this.parents[met++];
      this.born[node] = step;
      this.depths[node] = parent < 0 ? 0 : this.depths[parent] + 1;
      this.roots[node] = parent < 0 ? node : this.roots[parent];
      if (parent < 0) deepest = -1;
    });
  }

  // The step that one stride of "step", "expansion" or "layer" leads to.
  stride(unit, step, direction) {
    const stops = this.stops[unit];
    if (!stops) return step + direction;
    let [low, high] = [0, stops.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (stops[middle] < step + (direction > 0)) low = middle + 1;
      else high = middle;
    }
    return direction > 0 ? (stops[low] ?? this.steps.length - 1) : (stops[low - 1] ?? 0);
  }

  // What a node is at a step, or null before it is met.
  state(node, step) {
    if (this.born[node] > step) return null;
    return this.states[this.steps[this.taken[node] <= step ? this.taken[node] : this.born[node]]];
  }

  path(node) {
    const nodes = [];
    for (; node >= 0; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  // The search at a step. `layers` counts the nodes of each state in this pass, in `rows` rows.
  moment(step, rows) {
    const [name, subject] = [this.names[this.steps[step]], this.subjects[step]];
    const root = this.roots[subject];
    const isChild = this.born[subject] === step && subject !== root;
    const layers = Array.from({ length: rows }, () => ({ explored: 0, frontier: 0, duplicate: 0, cut: 0, win: 0 }));
    const frontier = [];
    let [expanded, duplicates] = [0, 0];
    for (let node = 0, state; node < this.parents.length && (state = this.state(node, step)); node++) {
      if (state === "explored") expanded++;
      else if (state === "duplicate") duplicates++;
      if (node < root) continue;
      layers[Math.min(this.depths[node], rows - 1)][state]++;
      if (state === "frontier") frontier.push(node);
    }
    // A student's frontier is out of sight, so it is put in the order in which it was taken.
    const order = this.algorithm === "yours" ? this.taken : this.ranks;
    if (order) frontier.sort((a, b) => order[a] - order[b]);
    else if (this.algorithm !== "bfs") frontier.reverse();
    const current = isChild ? this.parents[subject] : subject;
    return { step, name, subject, current, root, layers, frontier, expanded, duplicates };
  }
}
