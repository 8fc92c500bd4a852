// A search in which one block walks over a grid (see grid_walk.py), drawn on that grid.
import { SMALLEST_TEXT, layers, square, svg } from "./thumbnail.js";

const DIGIT = 0.62; // a digit's width, as a share of the type size

export class Flood {
  constructor(pick) {
    this.root = svg("svg", "pw-flood", { role: "img", "aria-label": "The search on the grid" });
    this.root.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM().inverse());
      pick(this.reached.get(String([Math.floor(y), Math.floor(x)])) ?? null);
    });
  }

  load(timeline, ground) {
    Object.assign(this, { timeline, size: ground.size, ground });
    this.root.setAttribute("viewBox", `0 0 ${ground.size[1]} ${ground.size[0]}`);
  }

  draw({ step, root, subject, current }, picked, _boards, [width, height]) {
    const { timeline } = this;
    const spot = (node) => [timeline.spots[2 * node], timeline.spots[2 * node + 1]];
    this.reached = new Map(); // the newest node on each spot that was kept
    for (let node = root, state; node < timeline.parents.length && (state = timeline.state(node, step)); node++) {
      const key = String(spot(node));
      if (state !== "duplicate" && !(state === "cut" && this.reached.has(key))) this.reached.set(key, node);
    }
    const paths = { explored: "", frontier: "", cut: "", win: "" };
    const depths = [];
    const cellPixels = Math.min(height / this.size[0], width / this.size[1]);
    const style = `font-size: ${Math.max(0.52, SMALLEST_TEXT / cellPixels)}px`;
    const deepest = [...this.reached.values()].reduce((most, node) => Math.max(most, timeline.depths[node]), 10);
    const legible = cellPixels >= String(deepest).length * DIGIT * SMALLEST_TEXT; // or depths are left out
    for (const node of this.reached.values()) {
      const [row, column] = spot(node);
      paths[timeline.state(node, step)] += square(row, column);
      if (legible) depths.push(svg("text", "", { x: column + 0.5, y: row + 0.5, style }, timeline.depths[node]));
    }
    const middles = timeline.path(subject).map(spot).map(([row, column]) => [column + 0.5, row + 0.5]);
    const ring = (kind, node) => svg("path", `pw-node-${kind}`, { d: node === null ? "" : square(...spot(node)) });
    this.root.classList.toggle("pw-won", timeline.state(subject, step) === "win");
    this.root.replaceChildren(
      ...layers(this.ground, cellPixels),
      ...Object.entries(paths).map(([state, d]) => svg("path", `pw-flood-${state}`, { d })),
      svg("path", "pw-node-trail", { d: `M${middles.join("L")}` }),
      ...depths,
      ring("current", current),
      ring("picked", picked),
    );
    return { wanted: [], note: legible ? "Numbers are moves from the start." : "" };
  }
}
