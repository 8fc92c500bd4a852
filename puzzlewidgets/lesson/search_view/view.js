// The search view: a recorded search, drawn at the step that the transport points to.
import { Board } from "../../web/board.js";
import { comparisonRows } from "./comparison.js";
import { element, onKeys, setText, watch } from "../../web/dom.js";
import { Flood } from "./grid_walk.js";
import { thumbnail } from "./thumbnail.js";
import { Timeline } from "./timeline.js";
import { Transport } from "../../web/transport.js";
import { Tree, legend } from "./tree.js";

const QUEUE_SHOWN = 8;
const QUEUE_PICTURE = { width: 44, height: 44 }; // pixels; view.css may make it wider
const FRONTIERS = {
  bfs: "Queue, front first",
  dfs: "Stack, top first",
  iddfs: "Stack, top first",
  astar: "Heap, lowest depth + guess first",
  greedy: "Heap, lowest guess first",
  yours: "Your frontier, next first",
};
const STORIES = {
  RESTART: "The search begins, with only the start on its frontier.",
  EXPAND: "Take the next position from the frontier, and try its moves.",
  ADD: "The move MOVE leads to a new position. It joins the frontier.",
  DUPLICATE: "The move MOVE leads to a position seen before. It is dropped.",
  CUT: "The move MOVE leads to a position that cannot win within the limit. It is dropped.",
  SKIP: "A shorter way to this position was found while it waited. This older entry is dropped.",
  WIN: "The move MOVE wins. Its parents lead back to the start.",
};

// What decides a node's place on the frontier.
function standing(algorithm, depth, [first, guess] = []) {
  if (first === undefined) return `depth ${depth}`;
  return algorithm === "greedy" ? first : `${depth}+${guess}=${first}`;
}

// What wraps hangs well inside the line's own indent, so that it does not pass for a new line.
const sourceLine = (line) => element("div", "", { style: `--hang: ${line.search(/\S|$/) + 6}ch` }, line || " ");

function render({ model, el }) {
  let search, timeline, boards, asking;
  let asked = 0;
  let [picked, room] = [null, [0, 0]];
  const pick = (node) => {
    picked = node;
    draw();
  };
  const [tree, flood, board] = [new Tree(pick), new Flood(pick), new Board()];
  const units = ["step", "expansion", "layer"].map((unit) => element("option", "", { value: unit }, `by ${unit}`));
  const unit = element("select", "pw-select", { "aria-label": "Stride" }, ...units);
  unit.value = "expansion";
  const transport = new Transport(() => pick(null), {
    speeds: [0.5, 1, 2, 4, 20, 200],
    stride: (step, direction) => timeline.stride(unit.value, step, direction),
  });
  const shapes = ["grid", "tree"].map((shape) => element("option", "", { value: shape }, `as a ${shape}`));
  const shape = element("select", "pw-select", { "aria-label": "Drawing" }, ...shapes);
  shape.addEventListener("change", draw);
  transport.root.append(unit, shape);
  const counters = Object.fromEntries(["expanded", "frontier", "duplicates", "depth"].map((name) => [name, element("b", `pw-count-${name}`)]));
  const story = element("div", "pw-story", { "aria-live": "polite" });
  const foldNote = element("span");
  const [queueTitle, boardTitle] = [element("div", "pw-heading"), element("div", "pw-heading")];
  const queue = element("div", "pw-queue");
  const source = element("pre", "pw-source", { tabindex: "0", "aria-label": "The search's source" });
  const table = element("table", "pw-comparison");
  const tallies = Object.entries(counters).map(([name, figure]) => element("span", "", {}, figure, name));
  const canvas = element("div", "pw-canvas");
  const key = legend();
  key.append(foldNote);
  const areas = element(
    "div",
    "pw-areas",
    {},
    element("div", "pw-now", {}, element("div", "", {}, boardTitle, board.root), element("div", "pw-tallies", {}, ...tallies)),
    element("div", "pw-drawing", {}, canvas, key),
    element("div", "pw-frontier", {}, queueTitle, queue),
    source,
  );
  const root = element("div", "pw-widget pw-search", { "data-pw-keys": "" }, transport.root, story, areas, element("div", "pw-scrolls", {}, table));

  function draw() {
    if (!timeline || !room[0]) return;
    const now = timeline.moment(transport.index, tree.rows);
    const [shown, front] = [picked ?? now.current, now.frontier.slice(0, QUEUE_SHOWN)];
    const drawing = search.ground && shape.value === "grid" ? flood : tree;
    if (canvas.firstChild !== drawing.root) canvas.replaceChildren(drawing.root);
    root.classList.toggle("pw-flooding", drawing === flood);
    const { wanted, note } = drawing.draw(now, picked, boards, room);
    setText(foldNote, note);
    const figures = { ...now, frontier: now.frontier.length, depth: timeline.depths[now.current] };
    for (const [name, figure] of Object.entries(counters)) setText(figure, figures[name].toLocaleString("en"));
    const move = boards[now.subject] ? `${boards[now.subject].move} ` : "";
    const won = now.name === "WIN" && now.subject === now.root;
    setText(story, won ? "The start is already won." : STORIES[now.name].replace("MOVE ", () => move));
    markLine(timeline.lines[now.step]);

    const more = now.frontier.length - front.length;
    setText(queueTitle, FRONTIERS[search.algorithm] + (more ? ` (and ${more.toLocaleString("en")} more)` : ""));
    queue.replaceChildren(
      ...front.map((node, i) => {
        const label = `Frontier position ${i + 1}, depth ${timeline.depths[node]}`;
        const attributes = { "aria-label": label, title: label, "data-node": node };
        const place = standing(search.algorithm, timeline.depths[node], boards[node]?.priority);
        return element("button", "", attributes, boards[node] ? thumbnail(boards[node], QUEUE_PICTURE) : "", place);
      }),
    );
    const kind = picked === null ? "Current" : `Picked: ${timeline.state(picked, now.step)}`;
    setText(boardTitle, `${kind}, depth ${timeline.depths[shown]}`);
    board.root.style.visibility = boards[shown] ? "" : "hidden";
    board.reset();
    if (boards[shown]) board.draw(boards[shown]);
    fetchBoards([shown, now.subject, ...front, ...wanted]);
  }

  function markLine(number) {
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = source.children[number];
    line?.setAttribute("aria-current", "step");
    const hidden = line && (line.offsetTop < source.scrollTop || line.offsetTop + 20 > source.scrollTop + source.clientHeight);
    if (hidden) source.scrollTop = line.offsetTop - source.clientHeight / 2;
  }

  // Only the first boards come with the search. The rest are fetched a few times a second.
  function fetchBoards(wanted) {
    const nodes = wanted.filter((node) => !boards[node]);
    clearTimeout(asking);
    const ask = () => {
      asked = performance.now();
      model.send({ serial: search.serial, nodes });
    };
    if (nodes.length) asking = setTimeout(ask, performance.now() - asked > 200 ? 0 : 40);
  }

  queue.addEventListener("click", ({ target }) => {
    const place = [...queue.children].indexOf(target.closest("button"));
    if (place < 0) return;
    pick(Number(queue.children[place].dataset.node));
    queue.children[place].focus();
  });
  model.on("msg:custom", (message) => {
    if (message.serial !== search.serial) return;
    Object.assign(boards, message.boards);
    draw();
  });
  onKeys(root, (event) => transport.key(event));
  root.tabIndex = -1;
  el.append(root);
  watch(model, ["comparison"], () => table.replaceChildren(...comparisonRows(model.get("comparison"))));
  watch(model, ["_search"], () => {
    search = model.get("_search");
    root.hidden = !search.steps;
    if (root.hidden) return;
    boards = { ...search.boards };
    tree.load((timeline = new Timeline(search)));
    shape.hidden = !search.ground;
    if (search.ground) flood.load(timeline, search.ground);
    source.replaceChildren(...search.source.map(sourceLine));
    transport.load(timeline.steps.length);
  });
  const resized = new ResizeObserver(() => {
    room = [canvas.clientWidth, canvas.clientHeight];
    requestAnimationFrame(draw);
  });
  resized.observe(canvas);
  return () => {
    transport.pause();
    board.close();
    resized.disconnect();
    clearTimeout(asking);
  };
}

export default { render };
