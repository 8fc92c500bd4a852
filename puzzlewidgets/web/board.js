// Draws scenes (see scene_json.py). Blocks are kept by id and updated in place, so CSS can glide them.
import { element, setText } from "./dom.js";
import { keepFitting } from "./fit.js";

export const spotKey = (row, column) => `${row},${column}`;

export function placeAt(node, row, column) {
  node.style.translate = `${column * 100}% ${row * 100}%`;
  return node;
}

export function blockElement(look) {
  const block = element("div", "pw-block", {}, element("div", "pw-face"));
  dress(block, look);
  return block;
}

function dress(block, look) {
  block.style.setProperty("--fill", look.fill);
  block.style.setProperty("--ink", look.ink);
  setText(block.firstChild, look.symbol);
}

// A bead is linked to a neighbour of its own kind on the right or below.
function link(block, row, column, isSame) {
  block.classList.toggle("pw-link-right", isSame(row, column + 1));
  block.classList.toggle("pw-link-down", isSame(row + 1, column));
}

// The blocks of one piece, for the tray or as a ghost on the board.
export function pieceBlocks(spots, look) {
  const own = new Set(spots.map((spot) => spotKey(...spot)));
  return spots.map(([row, column]) => {
    const block = placeAt(blockElement(look), row, column);
    link(block, row, column, (...spot) => own.has(spotKey(...spot)));
    return block;
  });
}

// A small picture of a piece. Its symbol stands beside it, unless it is a single block, as a brush is.
export function pieceShape(spots, look) {
  const blocks = pieceBlocks(spots, spots.length > 1 ? { ...look, symbol: "" } : look);
  const shape = element("div", "pw-shape", { "aria-hidden": "true" }, ...blocks);
  if (spots.length > 1) shape.dataset.symbol = look.symbol;
  shape.style.setProperty("--rows", 1 + Math.max(...spots.map((spot) => spot[0])));
  shape.style.setProperty("--columns", 1 + Math.max(...spots.map((spot) => spot[1])));
  return shape;
}

export function markElement(row, column, kind, text = "") {
  return placeAt(element("div", `pw-mark pw-mark-${kind}`, {}, element("span", "", {}, text)), row, column);
}

// In a tray, a piece that turns has room for any way that it is turned.
function trayElement(tag, { spots, look, ready, turns }, attributes = {}) {
  const kind = `pw-piece${ready ? "" : " pw-waiting"}${turns ? " pw-turns" : ""}`;
  const piece = element(tag, kind, attributes, pieceShape(spots, look));
  piece.style.setProperty("--reach", Math.max(4, 1 + Math.max(...spots.flat())));
  return piece;
}

export class Board {
  // The tray's pieces are pictures, or buttons on a board that is played.
  constructor({ playable = false } = {}) {
    this.playable = playable;
    this.grid = element("div", "pw-board", { role: "grid", tabindex: "0" });
    const layer = () => element("div", "pw-layer", { "aria-hidden": "true" });
    this.blockLayer = layer();
    this.markLayer = layer();
    this.overlay = layer(); // for whoever handles gestures
    this.tray = element("div", "pw-tray", { role: "group", "aria-label": "Pieces" });
    this.spacer = element("div", "pw-tray pw-spacer", { "aria-hidden": "true" });
    this.root = element("div", "pw-stage", {}, this.grid, element("div", "pw-trays", {}, this.spacer, this.tray));
    this.close = keepFitting(this.root);
    this.blocks = new Map();
    this.cells = [];
    this.prefix = `pw${Math.random().toString(36).slice(2)}`;
  }

  // Forget the blocks, so that an unrelated scene appears in place and nothing glides into it.
  reset() {
    this.blocks.clear();
    this.blockLayer.replaceChildren();
    this.spacer.replaceChildren();
  }

  // Keep room for the fullest tray, so that nothing moves as it empties.
  reserve(pieces) {
    if (pieces.length <= this.spacer.children.length) return;
    this.spacer.replaceChildren(...pieces.map((piece) => trayElement("div", piece)));
  }

  draw(scene) {
    this.scene = scene;
    this.layOut(scene);
    const lookAt = new Map(scene.cells.map(([, row, column, look]) => [spotKey(row, column), look]));
    this.drawBlocks(scene, lookAt);
    this.markLayer.replaceChildren(...scene.marks.map((mark) => markElement(...mark)));
    this.describe(scene, lookAt);
    this.drawTray(scene.tray);
    this.grid.dataset.position = scene.position;
  }

  layOut({ size: [rows, columns], holes, style, labels = [] }) {
    const layout = JSON.stringify([rows, columns, holes, style, labels]);
    if (layout === this.layout) return;
    this.layout = layout;
    this.blocks.clear();
    this.blockLayer.replaceChildren();
    this.holes = new Set(holes.map((spot) => spotKey(...spot)));
    this.root.dataset.style = this.tray.dataset.style = style;
    this.root.classList.toggle("pw-wide", columns > 1.5 * rows);
    this.root.classList.toggle("pw-labelled", labels.length > 0);
    this.root.style.setProperty("--rows", rows);
    this.root.style.setProperty("--columns", columns);
    this.grid.setAttribute("aria-label", `Board of ${rows} rows and ${columns} columns`);
    this.cells = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) =>
        element("div", this.holes.has(spotKey(row, column)) ? "pw-cell pw-hole" : "pw-cell", {
          role: "gridcell",
          id: `${this.prefix}-${row}-${column}`,
          "data-row": row,
          "data-column": column,
        }),
      ),
    );
    const lines = this.cells.map((cells) => element("div", "pw-row", { role: "row" }, ...cells));
    const headings = labels.map(([row, column, text]) =>
      placeAt(element("div", "pw-label", {}, element("span", "", {}, text)), row, column),
    );
    this.grid.replaceChildren(...lines, element("div", "pw-layer", {}, ...headings), this.blockLayer, this.markLayer, this.overlay);
  }

  drawBlocks({ cells, looks, style }, lookAt) {
    const gone = new Set(this.blocks.values());
    const fresh = this.blocks.size === 0;
    for (const [id, row, column, look] of cells) {
      let block = this.blocks.get(id);
      if (!block) {
        block = blockElement(looks[look]);
        block.classList.toggle("pw-new", !fresh);
        this.blocks.set(id, block);
        this.blockLayer.append(block);
      }
      dress(placeAt(block, row, column), looks[look]);
      if (style === "beads") link(block, row, column, (...spot) => lookAt.get(spotKey(...spot)) === look);
      block.classList.remove("pw-gone");
      gone.delete(block);
    }
    for (const block of gone) block.classList.add("pw-gone"); // kept, to fade back in on a rewind
  }

  describe({ looks, marks }, lookAt) {
    const marked = new Map(marks.map(([row, column, kind]) => [spotKey(row, column), `, marked: ${kind}`]));
    this.cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const key = spotKey(row, column);
        const content = looks[lookAt.get(key)]?.name ?? (this.holes.has(key) ? "outside" : "empty");
        const label = `Row ${row}, column ${column}: ${content}${marked.get(key) ?? ""}`;
        if (cell.getAttribute("aria-label") !== label) cell.setAttribute("aria-label", label);
      }),
    );
  }

  drawTray(pieces) {
    this.reserve(pieces);
    const tray = JSON.stringify(pieces);
    if (tray === this.trayShown) return;
    this.trayShown = tray;
    this.tray.replaceChildren(
      ...pieces.map((piece) => {
        const playable = this.playable && piece.ready;
        return trayElement(playable ? "button" : "div", piece, {
          role: playable ? "button" : "img",
          "aria-label": piece.ready ? piece.look.name : `${piece.look.name}, for a later turn`,
          "data-piece": piece.name,
        });
      }),
    );
  }
}
