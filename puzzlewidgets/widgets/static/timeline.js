// A recorded search (see trace.py), indexed so that any moment of it can be drawn at once.

const NEVER = 2 ** 31 - 1;
const integers = (view) => new Int32Array(view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength));

export class Timeline {
  constructor({ parents, events, subjects, codes, algorithm }) {
    Object.assign(this, { codes, algorithm });
    [this.parents, this.events, this.subjects] = [parents, events, subjects].map(integers);
    const count = this.parents.length;
    [this.born, this.depths, this.roots] = [0, 0, 0].map(() => new Int32Array(count));
    this.expanded = new Int32Array(count).fill(NEVER);
    this.stops = { expansion: [], layer: [] }; // the last step of each
    let deepest = -1;
    this.events.forEach((event, step) => {
      const node = this.subjects[step];
      if (event === codes.EXPAND) {
        this.expanded[node] = step;
        this.stops.expansion.push(step - 1);
        if (this.depths[node] > deepest) this.stops.layer.push(step - 1);
        deepest = Math.max(deepest, this.depths[node]);
        return;
      }
      const parent = this.parents[node];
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
    return direction > 0 ? (stops[low] ?? this.events.length - 1) : (stops[low - 1] ?? 0);
  }

  // What a node is at a step, or null before it is met.
  state(node, step) {
    const { DUPLICATE, CUT, WIN } = this.codes;
    if (this.born[node] > step) return null;
    const event = this.events[this.born[node]];
    if (event === DUPLICATE) return "duplicate";
    if (event === CUT) return "cut";
    if (event === WIN) return "win";
    return this.expanded[node] <= step ? "explored" : "frontier";
  }

  path(node) {
    const nodes = [];
    for (; node >= 0; node = this.parents[node]) nodes.push(node);
    return nodes.reverse();
  }

  // The search at a step. `layers` counts the nodes of each state in this pass, in `rows` rows.
  moment(step, rows) {
    const [event, subject] = [this.events[step], this.subjects[step]];
    const root = this.roots[subject];
    const isChild = event !== this.codes.EXPAND && subject !== root;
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
    if (this.algorithm === "astar") frontier.sort((a, b) => this.expanded[a] - this.expanded[b]);
    else if (this.algorithm !== "bfs") frontier.reverse();
    const current = isChild ? this.parents[subject] : subject;
    return { step, event, subject, current, root, layers, frontier, expanded, duplicates };
  }
}
