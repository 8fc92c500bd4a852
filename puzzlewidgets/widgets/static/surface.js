// A board to play or paint on. It shows the state that surface.py sends, and sends back requests.
import { Board, pieceShape } from "./board.js";
import { button, element, onKeys, setText, watch } from "./dom.js";
import { Hand } from "./hand.js";

const FRAME_MS = 380;
const SHORTCUTS = { undo: "U", redo: "Y", hint: "H" };

function render(model, el, clock) {
  const board = new Board({ playable: true });
  const counter = element("div", "pw-counter");
  const caption = element("div", "pw-caption", { "aria-live": "polite" });
  const palette = element("div", "pw-toolbar", { role: "group", "aria-label": "Brushes" });
  const toolbar = element("div", "pw-toolbar");
  const buttons = new Map();
  let state = {};
  let queue = [];
  let timer, ticket, brush, shown;

  function send(action, details = {}) {
    ticket = Math.random().toString(36);
    model.send({ action, ticket, puzzle: state.puzzle, ms: performance.now() - clock.shown, ...details });
  }

  function show(frame) {
    // The tray keeps its height as it empties, so that the buttons below it stay put.
    board.tray.style.minHeight = shown ? `${board.tray.offsetHeight}px` : "";
    board.draw(frame);
    shown = true;
    hand.draw();
    setText(caption, frame.caption);
  }

  function animate() {
    show(queue.shift());
    if (queue.length) timer = setTimeout(animate, FRAME_MS);
  }

  function hurry() {
    clearTimeout(timer);
    if (queue.length) show(queue.at(-1));
    queue = [];
  }

  const hand = new Hand(board, {
    ask: (gesture) => send("gesture", { ...gesture, brush }),
    hurry,
    behind: () => Boolean(ticket),
  });
  const turners = [button("Turn", () => hand.turn(), "Turn (R)"), button("Flip", () => hand.flip(), "Flip (F)")];
  const request = (action) => send(action, { piece: hand.held?.name });

  // Buttons are kept from state to state, so that none loses the focus or a click.
  function drawButtons() {
    const wanted = state.buttons.map(([action, label, enabled]) => {
      if (!buttons.has(action)) {
        const title = SHORTCUTS[action] && `${label} (${SHORTCUTS[action]})`;
        const repeated = ({ detail }) => action === "next" && detail > 1; // would skip a puzzle
        buttons.set(action, button(label, (event) => repeated(event) || request(action), title));
      }
      buttons.get(action).setAttribute("aria-disabled", !enabled);
      return buttons.get(action);
    });
    if (state.turns) wanted.unshift(...turners);
    const same = wanted.length === toolbar.children.length && wanted.every((b, i) => b === toolbar.children[i]);
    if (!same) toolbar.replaceChildren(...wanted);
  }

  function drawPalette() {
    const pick = (character) => {
      brush = character;
      for (const each of palette.children) each.setAttribute("aria-pressed", each.value === brush);
    };
    palette.hidden = !state.brushes.length;
    palette.replaceChildren(
      ...state.brushes.map(([character, look]) => {
        const made = button(look ? pieceShape([[0, 0]], look) : "Erase", () => pick(character));
        if (look) made.className = "pw-piece pw-brush";
        made.setAttribute("aria-label", (made.title = look ? `Paint ${look.name}` : "Erase"));
        made.value = character;
        return made;
      }),
    );
    pick(brush ?? state.brushes[0]?.[0]);
  }

  const root = element("div", "pw-widget pw-surface", {}, counter, palette, board.root, toolbar, caption);
  onKeys(root, (event) => {
    const key = event.key.toUpperCase();
    const control = event.ctrlKey || event.metaKey;
    const action = control
      ? { Z: event.shiftKey ? "redo" : "undo", Y: "redo" }[key]
      : Object.keys(SHORTCUTS).find((name) => SHORTCUTS[name] === key);
    if (action) return request(action);
    return !control && hand.key(event);
  });
  el.append(root);

  watch(model, ["counter"], () => setText(counter, model.get("counter")));
  watch(model, ["_state"], () => {
    const before = state;
    state = model.get("_state");
    root.hidden = !state.frames;
    if (root.hidden) return;
    hurry();
    if (state.ticket === ticket) ticket = null;
    if (state.puzzle !== before.puzzle) {
      shown = ticket = null;
      board.reset();
      hand.reset();
      drawPalette();
    }
    if (state.puzzle !== clock.puzzle) Object.assign(clock, { puzzle: state.puzzle, shown: performance.now() - state.ms });
    Object.assign(hand, { mode: state.mode, fits: state.fits });
    drawButtons();
    queue = before.frames ? [...state.frames] : state.frames.slice(-1);
    animate();
    if (state.lifted) hand.take(...state.lifted);
    else if (!queue.length && hand.slot() < 0) hand.held = null;
    hand.draw();
  });
  return () => clearTimeout(timer);
}

export default () => {
  const clock = {}; // shared by a model's views, so that showing it again does not restart the time
  return { render: ({ model, el }) => render(model, el, clock) };
};
