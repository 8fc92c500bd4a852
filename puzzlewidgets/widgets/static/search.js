// The search view: a recorded search, drawn at the step that the transport points to.
import { Board } from "./board.js";
import { comparisonRows } from "./comparison.js";
import { element, onKeys, setText, watch } from "./dom.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { Tree, legend } from "./tree.js";

const QUEUE_SHOWN = 8;
const FRONTIERS = { bfs: "Queue, front first", dfs: "Stack, top first", iddfs: "Stack, top first", astar: "Priority queue" };
const STORIES = {
  RESTART: "The search begins, with only the start on its frontier.",
  EXPAND: "Take the next position from the frontier, and try its moves.",
  ADD: "MOVE leads to a new position. It joins the frontier.",
  DUPLICATE: "MOVE leads to a position seen before. It is dropped.",
  CUT: "MOVE leads to a position that cannot win within the limit. It is dropped.",
  WIN: "MOVE wins. Its parents lead back to the start.",
};

function thumbnail(scene) {
  const canvas = element("canvas");
  if (!scene) return canvas;
  const [rows, columns] = scene.size;
  const cell = Math.max(4, Math.floor(Math.min(120 / columns, 120 / rows)));
  Object.assign(canvas, { width: columns * cell, height: rows * cell });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#80808033";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { font: `${cell * 0.6}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const [, row, column, kind] of scene.cells) {
    const { fill, ink, symbol } = scene.looks[kind];
    pen.fillStyle = fill;
    pen.fillRect(column * cell, row * cell, cell - 1, cell - 1);
    pen.fillStyle = ink;
    if (cell >= 14) pen.fillText(symbol, (column + 0.48) * cell, (row + 0.52) * cell);
  }
  return canvas;
}

function render({ model, el }) {
  let search, timeline, boards, asking;
  let [picked, width] = [null, 0];
  const pick = (node) => {
    picked = node;
    draw();
  };
  const [tree, board] = [new Tree(pick), new Board()];
  const units = ["step", "expansion", "layer"].map((unit) => element("option", "", { value: unit }, `by ${unit}`));
  const unit = element("select", "pw-select", { "aria-label": "Stride" }, ...units);
  unit.value = "expansion";
  const transport = new Transport(() => pick(null), {
    speeds: [0.5, 1, 2, 4, 20, 200],
    stride: (step, direction) => timeline.stride(unit.value, step, direction),
  });
  transport.root.append(unit);
  const counters = Object.fromEntries(["expanded", "frontier", "duplicates", "depth"].map((name) => [name, element("b", `pw-count-${name}`)]));
  const story = element("div", "pw-story", { "aria-live": "polite" });
  const foldNote = element("div", "pw-muted", {}, "Layers too wide to draw are folded into counts.");
  const [queueTitle, boardTitle] = [element("div", "pw-heading"), element("div", "pw-heading")];
  const queue = element("div", "pw-queue");
  const source = element("pre", "pw-source", { tabindex: "0", "aria-label": "The search's source" });
  const table = element("table", "pw-comparison");
  const tallies = Object.entries(counters).map(([name, figure]) => element("span", "", {}, figure, name));
  const left = element("div", "", {}, tree.root, legend(), foldNote, queueTitle, queue);
  const root = element(
    "div",
    "pw-widget pw-search",
    {},
    transport.root,
    element("div", "pw-tallies", {}, ...tallies),
    story,
    element("div", "pw-halves", {}, left, source),
    element("div", "pw-halves", {}, element("div", "", {}, boardTitle, board.root), element("div", "pw-scrolls", {}, table)),
  );

  function draw() {
    if (!timeline || !width) return;
    const now = timeline.moment(transport.index, tree.rows);
    const [shown, front] = [picked ?? now.current, now.frontier.slice(0, QUEUE_SHOWN)];
    foldNote.hidden = !tree.draw(now, picked, width);
    const figures = { ...now, frontier: now.frontier.length, depth: timeline.depths[now.current] };
    for (const [name, figure] of Object.entries(counters)) setText(figure, figures[name].toLocaleString("en"));
    const event = Object.keys(search.codes).find((name) => search.codes[name] === now.event);
    const move = timeline.depths[now.subject] ? boards[now.subject]?.move : "The start";
    setText(story, STORIES[event].replace("MOVE", move ?? "A move"));
    markLine(now.step ? search.listing.marks[now.event] : 0);

    const more = now.frontier.length - front.length;
    setText(queueTitle, FRONTIERS[search.algorithm] + (more ? ` (and ${more.toLocaleString("en")} more)` : ""));
    queue.replaceChildren(
      ...front.map((node, i) => {
        const label = `Frontier position ${i + 1}, depth ${timeline.depths[node]}`;
        const attributes = { "aria-label": label, title: label, "data-node": node };
        return element("button", "", attributes, thumbnail(boards[node]), `depth ${timeline.depths[node]}`);
      }),
    );
    const kind = picked === null ? "Current position" : `Picked: ${timeline.state(picked, now.step)}`;
    setText(boardTitle, `${kind}, depth ${timeline.depths[shown]}`);
    board.root.style.visibility = boards[shown] ? "" : "hidden";
    board.reset();
    if (boards[shown]) board.draw(boards[shown]);
    fetchBoards([shown, now.subject, ...front]);
  }

  function markLine(number) {
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = source.children[number];
    line?.setAttribute("aria-current", "step");
    const hidden = line && (line.offsetTop < source.scrollTop || line.offsetTop + 20 > source.scrollTop + source.clientHeight);
    if (hidden) source.scrollTop = line.offsetTop - source.clientHeight / 2;
  }

  // Only the first boards come with the search. The rest are fetched once the scrubber rests.
  function fetchBoards(wanted) {
    const nodes = wanted.filter((node) => !boards[node]);
    clearTimeout(asking);
    if (nodes.length) asking = setTimeout(() => model.send({ serial: search.serial, nodes }), 40);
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
    root.hidden = !search.events;
    if (root.hidden) return;
    boards = { ...search.boards };
    tree.load((timeline = new Timeline(search)));
    source.replaceChildren(...search.listing.lines.map((line) => element("div", "", {}, line || " ")));
    transport.load(timeline.events.length);
  });
  const resized = new ResizeObserver(() => {
    if (width === left.clientWidth) return;
    width = left.clientWidth;
    requestAnimationFrame(draw);
  });
  resized.observe(left);
  return () => {
    transport.pause();
    resized.disconnect();
    clearTimeout(asking);
  };
}

export default { render };
