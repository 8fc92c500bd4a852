// Turns the mouse, touch and keys into gestures on a Board. A referee decides what they mean.
import { markElement, pieceBlocks, pieceShape } from "./board.js";
import { button, withKey } from "./dom.js";
import { Piece, covers, sameSpot, within } from "./piece.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const nothing = () => false;

// The spots after `from` on the way to `to`: a quick pointer reports only a few of them.
function between(from, to) {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length }, (_, i) => from.map((at, axis) => Math.round(at + ((to[axis] - at) * (i + 1)) / length)));
}

export class Hand {
  // `ask({spots, piece, stroke})` sends a gesture, `hurry()` ends any animation, `say(text)` sets the
  // caption, and `behind()` says whether an answer is still to come, so that the board is out of date.
  constructor(board, { ask, hurry = nothing, behind = nothing, say = nothing }) {
    Object.assign(this, { board, hurry, behind, say, mode: "tap", legal: [], movable: [] });
    this.ask = (gesture) => ask({ ...gesture, stroke: this.stroke });
    this.reset();
    const { root, grid, tray } = board;
    root.addEventListener("pointerdown", (event) => event.button === 0 && this.press(event));
    root.addEventListener("pointermove", (event) => this.drag(this.spotAt(event)));
    root.addEventListener("pointerup", (event) => this.release(this.spotAt(event)));
    root.addEventListener("pointercancel", () => this.release(null));
    grid.addEventListener("pointerleave", () => this.hover(null));
    tray.addEventListener("click", (event) => {
      if (event.detail === 0 && !event.pointerType) this.takeFrom(event.target) && this.useKeys(); // Enter or Space
    });
  }

  reset() {
    this.cursor = this.chosen = this.pressed = this.held = null;
    this.down = false;
  }

  // The legal gestures, and the placed pieces that may be lifted.
  allow(legal, movable = []) {
    Object.assign(this, { legal, movable });
    this.held?.allow(legal);
  }

  buttons() {
    return [
      button("Turn", () => this.reshape("turn"), withKey("Turn", "R")),
      button("Flip", () => this.reshape("flip"), withKey("Flip", "F")),
      button("Put back", () => this.putBack(), withKey("Put back", "Esc")),
    ];
  }

  // The pointer

  spotAt({ clientX, clientY }) {
    const box = this.board.grid.getBoundingClientRect();
    const [down, across] = [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
    if (!(down >= 0 && down < 1 && across >= 0 && across < 1)) return null;
    return [down, across].map((share, axis) => Math.floor(share * this.board.scene.size[axis]));
  }

  press(event) {
    const [spot, before] = [this.spotAt(event), this.held];
    if (!spot && !this.takeFrom(event.target)) return;
    event.preventDefault();
    this.hurry();
    this.board.root.classList.remove("pw-keys");
    this.board.grid.focus({ preventScroll: true });
    this.board.root.setPointerCapture(event.pointerId);
    this.down = true;
    this.stroke = Math.random();
    this.leaving = this.held === before; // whether letting go off the board puts the piece back
    this.cursor = this.pressed = spot;
    if (this.mode === "paint" && spot) this.ask({ spots: [spot] });
    this.draw();
  }

  drag(spot) {
    const from = this.pressed;
    if (from && !sameSpot(from, spot)) {
      if (this.mode === "paint") {
        if (spot) this.ask({ spots: between(from, (this.pressed = spot)) });
      } else if (this.mode === "drag" && spot) {
        const [down, across] = [spot[0] - from[0], spot[1] - from[1]];
        this.push(from, Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across)]);
        this.down = false;
        this.pressed = null;
      } else if (!this.held && this.lift(from, from)) this.pressed = null;
    }
    this.leaving ||= Boolean(spot);
    if (spot || this.down) this.hover(spot);
  }

  release(spot) {
    if (this.down && spot) this.drag(spot); // a flick may have reported no move at all
    if (!this.down) return;
    // A drag that took hold of nothing must not lift the piece that it ends on.
    const missed = !this.held && this.movable.length > 0 && !sameSpot(this.pressed, spot);
    this.down = false;
    this.pressed = null;
    if (spot && this.mode !== "paint" && !missed) this.click(spot);
    else if (!spot && this.leaving) this.putBack();
    if (this.held) this.held.grip = undefined;
  }

  hover(spot) {
    if (!this.held || this.cursor === spot || sameSpot(this.cursor, spot)) return;
    if (!spot && this.held.ways.length && !this.down) return; // only its ghost shows how it is turned
    this.cursor = spot;
    this.draw();
  }

  push(from, [down, across]) {
    this.chosen = null;
    this.cursor = [from[0] + down, from[1] + across];
    this.ask({ spots: [from, this.cursor] });
    this.draw();
  }

  click(spot) {
    const { chosen, held } = this;
    if (held) {
      this.place(spot);
    } else if (this.mode !== "drag") {
      if (this.lift(spot)) this.cursor = null; // no ghost where it lay, until the pointer moves
      else this.ask({ spots: [spot] });
    } else if (chosen && Math.abs(chosen[0] - spot[0]) + Math.abs(chosen[1] - spot[1]) === 1) {
      this.push(chosen, [spot[0] - chosen[0], spot[1] - chosen[1]]);
    } else {
      this.chosen = !sameSpot(chosen, spot) && (this.cellAt(spot) || this.behind()) ? spot : null;
    }
    this.draw();
  }

  cellAt(spot) {
    return this.board.scene.cells.find((cell) => sameSpot(cell.slice(1), spot));
  }

  // Pieces

  take(slot) {
    this.held = new Piece(this.board.scene.tray[slot], slot).allow(this.legal);
    this.sayWay();
  }

  takeFrom(target) {
    const slot = [...this.board.tray.children].indexOf(target.closest("button.pw-piece"));
    if (slot >= 0 && slot !== this.slot()) this.take(slot);
    return slot >= 0;
  }

  takeNext() {
    const { tray } = this.board.scene;
    const ready = [...tray.keys()].filter((slot) => tray[slot].ready);
    const slot = ready.find((each) => each > this.slot()) ?? ready[0];
    if (slot !== undefined) this.take(slot);
  }

  lift(spot, grip) {
    const [placed, cell] = [this.movable.find(({ spots }) => covers(spots, spot)), this.cellAt(spot)];
    if (!placed || !cell) return false;
    const look = this.board.scene.looks[cell[3]];
    this.held = new Piece({ ...placed, name: placed.piece, look, turns: true }, -1, grip).allow([placed]);
    this.ask({ spots: [spot] });
    return true;
  }

  place(spot) {
    const { held } = this;
    if (held.ways.length && held.slot < 0 && this.behind()) {
      held.droppedOn = spot; // just lifted: only the answer will say where it may go
      return;
    }
    const spots = held.landing(spot, this.board.scene);
    // A piece that is dragged across the board lands where its ghost is, even beside the pointer.
    if (held.ways.length && !held.dragged && !covers(spots, spot)) return this.say("It cannot go there this way round. Turn it, flip it, or pick the place shown.");
    if (this.behind() || held.clears(spots)) this.held = null; // a misfit stays in the hand
    this.ask({ spots, piece: held.name });
  }

  // Once the answer is in, place a piece that was dropped before it.
  catchUp() {
    const spot = this.held?.droppedOn;
    if (!spot || this.behind()) return;
    this.held.droppedOn = null;
    this.click(spot);
  }

  putBack() {
    this.held = this.chosen = null;
    this.draw();
  }

  reshape(how) {
    this.held?.[how]();
    this.sayWay();
    this.draw();
  }

  sayWay() {
    const { held } = this;
    if (!held?.ways.length) return;
    const way = held.way.replace(/ (\d+)$/, ", turn $1");
    this.say(`${held.name} is ${way}. Flip lays it down or stands it up.`);
  }

  // Where the held piece is in the tray, which shifts as pieces are used.
  slot() {
    const { held, board } = this;
    const isHeld = (piece) => piece?.ready && piece.name === held?.name;
    return isHeld(board.scene.tray[held?.slot]) ? held.slot : board.scene.tray.findIndex(isHeld);
  }

  // Keys

  useKeys(at = this.cursor) {
    const { scene, root, grid } = this.board;
    const start = this.mode === "drag" ? scene.cells[0]?.slice(1, 3) : null;
    this.cursor = (at ?? start ?? [0, 0]).map((each, axis) => within(each, scene.size[axis] - 1));
    root.classList.add("pw-keys");
    grid.focus({ preventScroll: true });
    this.draw();
  }

  // Returns false for a key that it leaves alone.
  key({ key, target }) {
    const [arrow, letter] = [ARROWS[key], key.toLowerCase()];
    const confirms = (key === "Enter" || key === " ") && target === this.board.grid;
    if (!arrow && !confirms && !["escape", "n", "r", "f"].includes(letter)) return false;
    if (key === "Escape" && !this.held && !this.chosen) return false;
    this.hurry();
    if (letter === "r" || letter === "f") return this.reshape(letter === "r" ? "turn" : "flip");
    this.useKeys();
    this.stroke = Math.random();
    const at = this.cursor;
    if (confirms) this.click(at);
    else if (arrow && this.chosen) this.push(this.chosen, arrow);
    else if (arrow) this.cursor = at.map((each, axis) => each + arrow[axis]);
    else if (letter === "n") this.takeNext();
    else this.putBack();
    this.useKeys(this.cursor ?? at);
    return true;
  }

  ghost() {
    const { held, board } = this;
    const spot = this.cursor ?? (held?.ways.length && held.slot >= 0 ? board.scene.size : null);
    if (!held || !spot) return [];
    const spots = held.landing(spot, board.scene);
    const clears = held.clears(spots);
    const blocks = pieceBlocks(spots, held.look);
    for (const block of blocks) block.classList.add("pw-ghost", clears ? "pw-fits" : "pw-misfit");
    return [...blocks, ...(clears ?? []).map((each) => markElement(...each, "clear"))];
  }

  draw() {
    const { board, cursor, chosen, held } = this;
    const slot = this.slot();
    if (slot < 0 && !this.behind()) this.held = null; // an undo or a hint took it
    const parts = this.ghost();
    if (chosen) parts.push(markElement(...chosen, "chosen"));
    const cell = cursor && board.cells[cursor[0]]?.[cursor[1]];
    if (cell) {
      parts.push(markElement(...cursor, "cursor"));
      board.grid.setAttribute("aria-activedescendant", cell.id);
    }
    board.overlay.replaceChildren(...parts);
    board.scene.tray.forEach((piece, i) => {
      const node = board.tray.children[i];
      if (!piece.ready || (i !== slot && node.getAttribute("aria-pressed") !== "true")) return;
      node.setAttribute("aria-pressed", i === slot);
      if (piece.turns) node.replaceChildren(pieceShape((i === slot && !held.way ? held : piece).spots, piece.look));
    });
  }
}
