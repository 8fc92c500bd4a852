// A board to play or paint on, with its buttons. It shows a state, and sends back requests.
import { Board, pieceShape } from "./board.js";
import { button, element, forThisScreen, onKeys, setText, withKey } from "./dom.js";
import { Hand } from "./hand.js";

const FRAME_MS = 380;
const SHORTCUTS = { undo: "U", redo: "Y", hint: "H" };

export class Surface {
  // `send({action, ticket, puzzle, ...})` takes a gesture or a button to the referee.
  constructor(send) {
    Object.assign(this, { state: {}, queue: [], buttons: new Map(), ticket: null });
    this.send = (action, details) => {
      this.ticket = Math.random().toString(36);
      send({ action, ticket: this.ticket, puzzle: this.state.puzzle, ...details });
    };
    this.board = new Board({ playable: true });
    this.rules = element("div", "pw-rules");
    this.counter = element("div", "pw-counter");
    this.caption = element("div", "pw-caption", { "aria-live": "polite" });
    this.palette = element("div", "pw-toolbar pw-palette", { role: "group", "aria-label": "Brushes" });
    this.toolbar = element("div", "pw-toolbar");
    this.hand = new Hand(this.board, {
      ask: (gesture) => this.send("gesture", { ...gesture, brush: this.brush }),
      hurry: () => this.hurry(),
      behind: () => Boolean(this.ticket),
      say: (text) => setText(this.caption, text),
    });
    this.turners = this.hand.buttons();
    const parts = [this.rules, this.counter, this.palette, this.board.root, this.toolbar, this.caption];
    this.root = element("div", "pw-widget pw-surface pw-fit", { hidden: "" }, ...parts);
    onKeys(this.root, (event) => this.key(event));
  }

  // See play/screen.py for the state. It answers the last request, unless `heard` will say so.
  show(state, { answers = true } = {}) {
    const { board, hand, state: before } = this;
    this.state = state;
    this.root.hidden = !state.frames;
    if (!state.frames) return;
    this.hurry();
    if (answers) this.ticket = null;
    if (state.puzzle !== before.puzzle || !before.frames) {
      this.ticket = this.turns = null;
      board.reset();
      hand.reset();
      this.drawPalette(state.brushes ?? []);
    }
    this.turns ||= state.turns || state.frames[0].tray.some((piece) => piece.turns);
    hand.mode = this.root.dataset.mode = state.mode ?? "tap";
    hand.allow(state.legal ?? [], state.movable);
    setText(this.rules, state.rules ?? "");
    if (state.counter !== undefined) setText(this.counter, state.counter);
    this.drawButtons(state.buttons ?? []);
    this.queue = before.frames ? [...state.frames] : state.frames.slice(-1);
    this.animate();
    hand.catchUp();
  }

  heard(ticket) {
    if (ticket !== this.ticket) return;
    this.ticket = null;
    if (this.board.scene) this.hand.draw();
    this.hand.catchUp();
  }

  hurry() {
    clearTimeout(this.timer);
    if (this.queue.length) this.draw(this.queue.at(-1));
    this.queue = [];
  }

  close() {
    clearTimeout(this.timer);
    this.board.close();
  }

  draw(frame) {
    this.board.draw(frame);
    this.hand.draw();
    const how = this.state.how ? forThisScreen(this.state.how) : "";
    this.caption.dataset.longest = how;
    setText(this.caption, frame.caption || how);
  }

  animate() {
    this.draw(this.queue.shift());
    if (this.queue.length) this.timer = setTimeout(() => this.animate(), FRAME_MS);
  }

  request(action) {
    this.send(action, { piece: this.hand.held?.name });
  }

  key(event) {
    const key = event.key.toUpperCase();
    const control = event.ctrlKey || event.metaKey;
    const action = control
      ? { Z: event.shiftKey ? "redo" : "undo", Y: "redo" }[key]
      : Object.keys(SHORTCUTS).find((name) => SHORTCUTS[name] === key);
    if (action) return this.request(action);
    return !control && this.hand.key(event);
  }

  // Buttons are kept from state to state, so that none loses a click.
  drawButtons(buttons) {
    const wanted = buttons.map(([action, label, enabled]) => {
      if (!this.buttons.has(action)) {
        const title = SHORTCUTS[action] && withKey(label, SHORTCUTS[action]);
        // A double click may undo twice, but must not skip a puzzle.
        const press = ({ detail }) => (detail < 2 || SHORTCUTS[action]) && this.request(action);
        this.buttons.set(action, button(label, press, title));
      }
      const made = this.buttons.get(action);
      setText(made, label);
      made.setAttribute("aria-disabled", !enabled);
      return made;
    });
    if (this.turns) wanted.unshift(...this.turners);
    const { children } = this.toolbar;
    if (wanted.length !== children.length || wanted.some((each, i) => each !== children[i])) {
      this.toolbar.replaceChildren(...wanted);
    }
  }

  drawPalette(brushes) {
    const pick = (character) => {
      this.brush = character;
      for (const each of this.palette.children) each.setAttribute("aria-pressed", each.value === character);
    };
    this.palette.hidden = !brushes.length;
    this.palette.replaceChildren(
      ...brushes.map(([character, look]) => {
        const made = button(look ? pieceShape([[0, 0]], look) : "Erase", () => pick(character));
        if (look) made.className = "pw-piece pw-brush";
        made.setAttribute("aria-label", (made.title = look ? `Paint ${look.name}` : "Erase"));
        made.value = character;
        return made;
      }),
    );
    pick(brushes.some(([character]) => character === this.brush) ? this.brush : brushes[0]?.[0]);
  }
}
