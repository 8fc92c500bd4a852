// A scene as a small SVG picture, in which a cell is one unit wide.

export function svg(tag, className, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const square = (row, column) => `M${column + 0.04} ${row + 0.04}h.92v.92h-.92z`;

// The empty cells, and then the blocks with their symbols.
export function layers({ size: [rows, columns], holes, cells, looks }) {
  const outside = new Set(holes.map(String));
  const spots = Array.from({ length: rows * columns }, (_, i) => [Math.floor(i / columns), i % columns]);
  const ground = spots.filter((spot) => !outside.has(String(spot))).map((spot) => square(...spot));
  const blocks = looks.map(({ fill }, look) => {
    const d = cells.filter((cell) => cell[3] === look).map(([, row, column]) => square(row, column));
    return svg("path", "", { d: d.join(""), fill });
  });
  const symbols = cells.filter((cell) => looks[cell[3]].symbol).map(([, row, column, look]) => {
    const style = `fill: ${looks[look].ink}; font-size: 0.7px; text-anchor: middle; dominant-baseline: central`;
    return svg("text", "", { x: column + 0.5, y: row + 0.5, style }, looks[look].symbol);
  });
  return [svg("path", "pw-thumbnail-ground", { d: ground.join("") }), ...blocks, ...symbols];
}

export function thumbnail(scene, box = {}) {
  const viewBox = `0 0 ${scene.size[1]} ${scene.size[0]}`;
  return svg("svg", "pw-thumbnail", { viewBox, "aria-hidden": "true", ...box }, ...layers(scene));
}
