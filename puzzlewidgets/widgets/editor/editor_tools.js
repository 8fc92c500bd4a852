// The editor's tools. It shows the state that editor_tools.py sends, and sends back requests.
import { pieceShape } from "../../web/board.js";
import { button, element, forThisScreen, watch } from "../../web/dom.js";
import { correctionLine, onTyped } from "../../web/typed.js";

const PAD = 5; // cells each way on which a piece is drawn
const REMOVE = { mouse: "Your pieces. Click one to remove it.", touch: "Your pieces. Tap one to remove it." };

const row = (label, ...parts) =>
  element("div", "pw-toolbar", { role: "group", "aria-label": label }, element("span", "pw-quiet", {}, label), ...parts);

function option(label, pressed, onClick) {
  const made = button(label, onClick);
  made.setAttribute("aria-pressed", pressed);
  return made;
}

function pieceButton(verb, spots, look, onClick) {
  const made = button(pieceShape(spots, look), onClick, `${verb} ${look.name}`);
  made.setAttribute("aria-label", made.title);
  return made;
}

function drawingPad(add) {
  const spots = Array.from({ length: PAD * PAD }, (_, i) => [Math.floor(i / PAD), i % PAD]);
  const boxes = spots.map(([r, c]) => element("input", "", { type: "checkbox", "aria-label": `Piece cell ${r}, ${c}` }));
  const finish = button("Add piece", () => {
    add(spots.filter((_, i) => boxes[i].checked));
    for (const box of boxes) box.checked = false;
  });
  const grid = element("div", "pw-pad", {}, ...boxes);
  grid.style.setProperty("--side", PAD);
  return element("div", "pw-toolbar pw-drawing-pad", {}, grid, finish);
}

function render({ model, el }) {
  const send = (request) => model.send(request);
  const sides = ["Rows", "Columns"].map((label) => element("input", "", { type: "number", min: 1, "aria-label": label }));
  const correction = correctionLine();
  for (const side of sides) onTyped(side, correction, () => send({ size: sides.map((each) => each.valueAsNumber) }));
  const size = element("div", "", {}, row("Size", sides[0], "×", sides[1]), correction);
  const switches = element("div");
  const entered = element("div", "pw-shapes pw-entered", { role: "group", "aria-label": "Your pieces" });
  const spare = element("div", "pw-shapes pw-spare", { role: "group", "aria-label": "Pieces to pick" });
  const pad = drawingPad((spots) => send({ draw: spots }));
  const ways = [["Pick", spare], ["Draw", pad]].map(([label, part]) => option(label, false, () => reveal(part)));
  function reveal(part) {
    [spare, pad].forEach((each, i) => ways[i].setAttribute("aria-pressed", !(each.hidden = each !== part)));
  }
  reveal(spare);
  const heading = element("div", "pw-quiet", {}, forThisScreen(REMOVE));
  const waysRow = row("Add", ...ways);
  waysRow.classList.add("pw-ways");
  const pieces = element("div", "pw-piece-picker pw-fit-too", {}, waysRow, spare, pad, heading, entered);
  el.append(element("div", "pw-widget pw-shelf", {}, switches, size, pieces));

  let spareShown;
  watch(model, ["_state", "outlining"], () => {
    const state = model.get("_state");
    if (!state.pieces) return;
    size.hidden = !state.size;
    state.size?.forEach((length, i) => Object.assign(sides[i], { value: length, defaultValue: length, max: state.largest }));
    const outlining = model.get("outlining");
    const tools = ["Lay pieces", "Paint outline"].map((label, i) => option(label, outlining === Boolean(i), () => send({ outlining: Boolean(i) })));
    const goals = state.goals.map(([goal, label]) => option(label, goal === state.goal, () => send({ goal })));
    switches.replaceChildren(state.outlines ? row("Tool", ...tools) : "", goals.length ? row("Goal", ...goals) : "");
    pieces.hidden = !state.spare.length;
    entered.replaceChildren(...state.pieces.map(([number, ...piece]) => pieceButton("Remove", ...piece, () => send({ remove: number }))));
    if (spareShown === (spareShown = JSON.stringify(state.spare))) return; // keeps its scroll
    spare.replaceChildren(
      ...state.spare.map(([name, ...piece]) => Object.assign(pieceButton("Add", ...piece, () => send({ pick: name })), { value: name })),
    );
  });
}

export default { render };
