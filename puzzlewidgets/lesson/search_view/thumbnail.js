// A scene as a small SVG picture, in which a cell is one unit wide.

export function svg(tag, className, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const square = (row, column) => `M${column + 0.04} ${row + 0.04}h.92v.92h-.92z`;

export const SMALLEST_TEXT = 12; // pixels
const LETTER = 0.85; // of a cell
const isText = (symbol) => /[\p{L}\p{N}]/u.test(symbol);

// The smallest cell, in pixels, at which a scene's blocks can be told apart.
export function smallestCell({ looks }) {
  const sharesColor = (look) => looks.some((other) => other.fill === look.fill && other.symbol !== look.symbol);
  return looks.some((look) => isText(look.symbol) && sharesColor(look)) ? SMALLEST_TEXT / LETTER : 4;
}

// The empty cells, and then the blocks with their symbols. Letters too small to read are left out.
export function layers({ size: [rows, columns], holes, cells, looks }, cellPixels) {
  const isShown = (symbol) => symbol && (!isText(symbol) || cellPixels * LETTER >= SMALLEST_TEXT);
  const outside = new Set(holes.map(String));
  const spots = Array.from({ length: rows * columns }, (_, i) => [Math.floor(i / columns), i % columns]);
  const ground = spots.filter((spot) => !outside.has(String(spot))).map((spot) => square(...spot));
  const blocks = looks.map(({ fill }, look) => {
    const d = cells.filter((cell) => cell[3] === look).map(([, row, column]) => square(row, column));
    return svg("path", "", { d: d.join(""), fill });
  });
  const symbols = cells.filter((cell) => isShown(looks[cell[3]].symbol)).map(([, row, column, look]) => {
    const style = `fill: ${looks[look].ink}; font-size: ${isText(looks[look].symbol) ? LETTER : 0.7}px; text-anchor: middle; dominant-baseline: central`;
    return svg("text", "", { x: column + 0.5, y: row + 0.5, style }, looks[look].symbol);
  });
  return [svg("path", "pw-thumbnail-ground", { d: ground.join("") }), ...blocks, ...symbols];
}

export function thumbnail(scene, box) {
  const cellPixels = Math.min(box.height / scene.size[0], box.width / scene.size[1]);
  const viewBox = `0 0 ${scene.size[1]} ${scene.size[0]}`;
  return svg("svg", "pw-thumbnail", { viewBox, "aria-hidden": "true", ...box }, ...layers(scene, cellPixels));
}
