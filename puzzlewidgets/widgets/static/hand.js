// Turns the mouse, touch and keys into gestures on a Board. The kernel decides what they mean.
import { markElement, pieceBlocks, pieceShape, spotKey } from "./board.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const sameSpot = (a, b) => a && b && a[0] === b[0] && a[1] === b[1];
const within = (value, last) => Math.max(0, Math.min(value, last));

function toCorner(spots) {
  const [top, left] = [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])));
  return spots.map(([row, column]) => [row - top, column - left]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

// The spots after `from` on the way to `to`: a quick pointer reports only a few of them.
function between(from, to) {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length }, (_, i) => from.map((at, axis) => Math.round(at + ((to[axis] - at) * (i + 1)) / length)));
}

export class Hand {
  // `ask({spots, piece})` sends a gesture, `hurry()` ends any animation, and `behind()` says
  // whether the kernel has yet to answer, in which case the board on screen is out of date.
  constructor(board, { ask, hurry, behind }) {
    Object.assign(this, { board, ask, hurry, behind, mode: "tap", fits: {} });
    this.reset();
    const { root, grid, tray } = board;
    root.addEventListener("pointerdown", (event) => event.button === 0 && this.press(event));
    root.addEventListener("pointermove", (event) => this.drag(this.spotAt(event)));
    root.addEventListener("pointerup", (event) => this.release(this.spotAt(event)));
    root.addEventListener("pointercancel", () => this.release(null));
    grid.addEventListener("pointerleave", () => this.hover(null));
    tray.addEventListener("click", (event) => {
      if (event.detail === 0) this.takeFrom(event.target) && this.useKeys(); // Enter or Space
    });
  }

  reset() {
    this.cursor = this.chosen = this.pressed = this.held = null;
    this.down = false;
  }

  spotAt({ clientX, clientY }) {
    const box = this.board.grid.getBoundingClientRect();
    const [down, across] = [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
    if (!(down >= 0 && down < 1 && across >= 0 && across < 1)) return null;
    return [down, across].map((share, axis) => Math.floor(share * this.board.scene.size[axis]));
  }

  press(event) {
    const spot = this.spotAt(event);
    if (!spot && !this.takeFrom(event.target)) return;
    event.preventDefault();
    this.hurry();
    this.board.root.classList.remove("pw-keys");
    this.board.grid.focus({ preventScroll: true });
    this.board.root.setPointerCapture(event.pointerId);
    this.down = true;
    this.cursor = this.pressed = spot;
    if (this.mode === "paint") this.ask({ spots: [spot] });
    this.draw();
  }

  drag(spot) {
    const from = this.pressed;
    if (from && spot && !sameSpot(from, spot)) {
      if (this.mode === "paint") this.ask({ spots: between(from, (this.pressed = spot)) });
      if (this.mode === "drag") {
        const [down, across] = [spot[0] - from[0], spot[1] - from[1]];
        this.push(from, Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across)]);
        this.down = false;
        this.pressed = null;
      }
    }
    if (spot || this.down) this.hover(spot);
  }

  release(spot) {
    if (this.down && spot && this.mode !== "paint") this.click(spot);
    this.down = false;
    this.pressed = null;
  }

  hover(spot) {
    if (!this.held || this.cursor === spot || sameSpot(this.cursor, spot)) return;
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
      const spots = this.landing(spot);
      if (this.behind() || this.clears(spots)) this.held = null; // a misfit stays in the hand
      this.ask({ spots, piece: held.name });
    } else if (this.mode !== "drag") {
      this.ask({ spots: [spot] });
    } else if (chosen && Math.abs(chosen[0] - spot[0]) + Math.abs(chosen[1] - spot[1]) === 1) {
      this.push(chosen, [spot[0] - chosen[0], spot[1] - chosen[1]]);
    } else {
      const filled = this.board.scene.cells.some((cell) => sameSpot(cell.slice(1), spot));
      this.chosen = !sameSpot(chosen, spot) && (filled || this.behind()) ? spot : null;
    }
    this.draw();
  }

  // Pieces

  takeFrom(target) {
    const slot = [...this.board.tray.children].indexOf(target.closest("button.pw-piece"));
    if (slot < 0) return false;
    if (slot !== this.slot()) this.held = { ...this.board.scene.tray[slot], slot };
    return true;
  }

  takeNext() {
    const { tray } = this.board.scene;
    const ready = [...tray.keys()].filter((slot) => tray[slot].ready);
    const slot = ready.find((each) => each > this.slot()) ?? ready[0];
    if (slot !== undefined) this.held = { ...tray[slot], slot };
  }

  take(name, spots) {
    const piece = this.board.scene.tray.find((each) => each.name === name);
    this.held = piece && { ...piece, spots: toCorner(spots) };
  }

  // Where the held piece is in the tray, which shifts as pieces are used.
  slot() {
    const { held, board } = this;
    const isHeld = (piece) => piece?.ready && piece.name === held?.name;
    return isHeld(board.scene.tray[held?.slot]) ? held.slot : board.scene.tray.findIndex(isHeld);
  }

  reshape(change) {
    if (this.held?.turns) this.held.spots = toCorner(this.held.spots.map(change));
    this.draw();
  }

  turn() {
    this.reshape(([row, column]) => [column, -row]);
  }

  flip() {
    this.reshape(([row, column]) => [row, -column]);
  }

  // The held piece, centred on a spot but kept inside the board.
  landing(spot) {
    const { spots } = this.held;
    const [top, left] = [0, 1].map((axis) => {
      const reach = Math.max(...spots.map((each) => each[axis]));
      return within(spot[axis] - (reach >> 1), this.board.scene.size[axis] - 1 - reach);
    });
    return spots.map(([row, column]) => [top + row, left + column]);
  }

  // What the held piece would clear there, or undefined where it does not fit.
  clears(spots) {
    return this.fits[`${this.held.name}|${spots.map((spot) => spotKey(...spot)).join(";")}`];
  }

  // Keys

  useKeys() {
    const { scene, root, grid } = this.board;
    const start = this.mode === "drag" ? scene.cells[0]?.slice(1, 3) : null;
    this.cursor = (this.cursor ?? start ?? [0, 0]).map((at, axis) => within(at, scene.size[axis] - 1));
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
    if (letter === "r") return this.turn();
    if (letter === "f") return this.flip();
    this.useKeys();
    if (confirms) this.click(this.cursor);
    else if (arrow && this.chosen) this.push(this.chosen, arrow);
    else if (arrow) this.cursor = this.cursor.map((at, axis) => at + arrow[axis]);
    else if (letter === "n") this.takeNext();
    else this.held = this.chosen = null;
    this.useKeys();
    return true;
  }

  draw() {
    const { board, cursor, chosen, held } = this;
    const parts = [];
    if (held && cursor) {
      const spots = this.landing(cursor);
      const clears = this.clears(spots);
      for (const block of pieceBlocks(spots, held.look)) {
        block.classList.add("pw-ghost");
        block.classList.toggle("pw-misfit", !clears);
        parts.push(block);
      }
      parts.push(...(clears ?? []).map((spot) => markElement(...spot, "clear")));
    }
    if (chosen) parts.push(markElement(...chosen, "chosen"));
    const cell = cursor && board.cells[cursor[0]]?.[cursor[1]];
    if (cell) {
      parts.push(markElement(...cursor, "cursor"));
      board.grid.setAttribute("aria-activedescendant", cell.id);
    }
    board.overlay.replaceChildren(...parts);
    const slot = this.slot();
    board.scene.tray.forEach((piece, i) => {
      const node = board.tray.children[i];
      if (!piece.ready || (i !== slot && node.getAttribute("aria-pressed") !== "true")) return;
      node.setAttribute("aria-pressed", i === slot);
      if (piece.turns) node.replaceChildren(pieceShape((i === slot ? held : piece).spots, piece.look));
    });
  }
}
