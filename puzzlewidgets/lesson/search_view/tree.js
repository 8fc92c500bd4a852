// The search tree, a row for each depth. A row's nodes are boards while there is room for them,
// then dots, and a row too crowded even for those is folded into counts.
import { element } from "../../web/dom.js";
import { smallestCell, svg, thumbnail } from "./thumbnail.js";

const MOST_ROWS = 16;
const [LEFT, RIGHT, CROWDED, TALLEST_ROW, GAP] = [28, 6, 7, 84, 7]; // pixels
const STATES = { explored: "explored", frontier: "frontier", duplicate: "duplicate", cut: "cut by the limit", win: "win" };
const SHAPES = {
  explored: (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  frontier: (x, y, r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`,
  duplicate: (x, y, r) => `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  cut: (x, y, r) => `M${x - r} ${y}h${2 * r}`,
  win: (x, y) => `M${x} ${y - 9}l2.5 6 6.5.5-5 4.3 1.6 6.4-5.6-3.5-5.6 3.5 1.6-6.4-5-4.3 6.5-.5z`,
  current: (x, y) => SHAPES.explored(x, y, 9),
  picked: (x, y) => SHAPES.frontier(x, y, 10),
};

const outline = (kind, d) => svg("path", `pw-node-${kind}`, { d });

// A node as its board, framed by its state. One that is dropped or wins has its sign on top.
function picture(scene, state, [x, y], width, height) {
  const box = { x: x - width / 2, y: y - height / 2, width, height };
  const sign = ["explored", "frontier"].includes(state) ? [] : [outline(state, SHAPES[state](x, y, 5))];
  const board = scene ? [thumbnail(scene, box)] : [];
  return svg("g", `pw-picture pw-picture-${state}`, {}, svg("rect", "pw-frame", box), ...board, ...sign);
}

export function legend() {
  const entry = ([kind, label]) =>
    element("span", "", {}, svg("svg", "", { viewBox: "-11 -11 22 22" }, outline(kind, SHAPES[kind](0, 0, 5))), label);
  return element("div", "pw-legend", {}, ...Object.entries({ current: "current", ...STATES }).map(entry));
}

export class Tree {
  constructor(pick) {
    this.root = svg("svg", "pw-tree", { role: "img", "aria-label": "The search tree" });
    this.root.addEventListener("click", ({ clientX, clientY }) => {
      const box = this.root.getBoundingClientRect();
      const away = ([, x, y]) => Math.hypot(clientX - box.left - x, clientY - box.top - y);
      const [nearest] = this.drawn.sort((a, b) => away(a) - away(b));
      pick(nearest && away(nearest) < 28 ? nearest[0] : null);
    });
  }

  // Each node's place in its row, for the whole search, so that nothing shifts while scrubbing.
  load(timeline) {
    const { parents, depths, roots } = (this.timeline = timeline);
    this.rows = Math.min(MOST_ROWS, 1 + depths.reduce((a, b) => Math.max(a, b)));
    const [sizes, order] = [new Int32Array(parents.length).fill(1), new Int32Array(parents.length)];
    for (let node = parents.length - 1; node > 0; node--) if (parents[node] >= 0) sizes[parents[node]] += sizes[node];
    const nextChild = new Int32Array(parents.length);
    const inOrder = new Int32Array(parents.length);
    parents.forEach((parent, node) => {
      order[node] = parent < 0 ? node : nextChild[parent];
      if (parent >= 0) nextChild[parent] += sizes[node];
      nextChild[node] = order[node] + 1;
      inOrder[order[node]] = node;
    });
    this.passes = new Map();
    this.ranks = new Int32Array(parents.length);
    for (const node of inOrder) {
      if (roots[node] === node) this.passes.set(node, Array.from({ length: this.rows }, () => []));
      this.ranks[node] = this.passes.get(roots[node])[this.rowOf(node)].push(node) - 1;
    }
    this.overflows = depths.some((depth) => depth >= this.rows);
  }

  rowOf(node) {
    return Math.min(this.timeline.depths[node], this.rows - 1);
  }

  // Returns the nodes whose boards it wants, and a note on what it has left out.
  draw({ step, root, subject, current, layers }, picked, boards, [fullWidth, height]) {
    const { timeline } = this;
    const pitch = Math.min(TALLEST_ROW, height / this.rows);
    const [tall, wide] = boards[0].size;
    const [rows, width] = [this.passes.get(root), fullWidth - LEFT - RIGHT];
    const mixed = (row) => this.overflows && row === this.rows - 1;
    const folded = rows.map((nodes, row) => nodes.length * CROWDED > width || mixed(row));
    const cells = rows.map((nodes, row) => {
      const cell = Math.min((width / nodes.length - GAP) / wide, (pitch - 2 * GAP) / tall, 16);
      return cell < smallestCell(boards[0]) || folded[row] ? 0 : cell;
    });
    const at = (node) => {
      const row = this.rowOf(node);
      return [LEFT + (width * (this.ranks[node] + 0.5)) / rows[row].length, (row + 0.5) * pitch];
    };
    const paths = { edge: "", trail: "", explored: "", frontier: "", duplicate: "", cut: "", win: "", current: "", picked: "" };
    const [parts, pictures, wanted] = [[], [], []];
    const ring = (node, shape, margin) => {
      const [[x, y], cell] = [at(node), cells[this.rowOf(node)]];
      const [w, h] = [cell * wide + 2 * margin, cell * tall + 2 * margin];
      return cell ? `M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}z` : SHAPES[shape](x, y);
    };
    this.drawn = [];
    rows.forEach((nodes, row) => {
      const y = (row + 0.5) * pitch;
      parts.push(svg("text", "pw-depth", { x: 2, y: y + 4 }, `${row}${mixed(row) ? "+" : ""}`));
      if (folded[row]) return parts.push(...this.bar(layers[row], nodes.length, y, width));
      const radius = Math.min(5, width / nodes.length / 2.8);
      for (const node of nodes) {
        const state = timeline.state(node, step);
        if (!state) continue;
        if (cells[row]) {
          wanted.push(node);
          pictures.push(picture(boards[node], state, at(node), cells[row] * wide, cells[row] * tall));
        } else paths[state] += SHAPES[state](...at(node), radius);
        if (row) paths.edge += `M${at(timeline.parents[node])}L${at(node)}`;
        this.drawn.push([node, ...at(node)]);
      }
    });
    const trail = timeline.path(subject);
    const shown = [...trail.slice(0, this.rows - 1), subject];
    const won = timeline.state(subject, step) === "win";
    paths.trail = `M${shown.map(at).join("L")}`;
    paths.current = ring(current, "current", 3);
    if (won && !cells[this.rowOf(subject)]) paths.win = SHAPES.win(...at(subject));
    if (picked !== null) paths.picked = ring(picked, "picked", 5);
    this.drawn.push(...shown.map((node) => [node, ...at(node)]));
    this.root.classList.toggle("pw-won", won);
    const texts = parts.filter((part) => part.tagName === "text");
    const bars = parts.filter((part) => part.tagName !== "text");
    const outlines = Object.entries(paths).map((entry) => outline(...entry));
    this.root.replaceChildren(...bars, ...outlines.slice(0, 2), ...pictures, ...outlines.slice(2), ...texts);
    return { wanted, note: folded.includes(true) ? "Wide layers are folded into counts." : "" };
  }

  bar(counts, total, y, width) {
    let x = LEFT;
    const parts = [svg("rect", "pw-fold", { x, y: y + 3, width, height: 5 })];
    const words = [];
    for (const state of ["explored", "frontier", "duplicate", "cut"]) {
      const share = (width * counts[state]) / total;
      parts.push(svg("rect", `pw-fold-${state}`, { x, y: y + 3, width: share, height: 5 }));
      if (counts[state]) words.push(`${counts[state].toLocaleString("en")} ${state}`);
      x += share;
    }
    return [...parts, svg("text", "pw-counts", { x: LEFT, y }, words.join(" · "))];
  }
}
