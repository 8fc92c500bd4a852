// A piece in the hand: how it is turned, and where it would land.
import { spotKey } from "./board.js";

export const sameSpot = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];
export const within = (value, last) => Math.max(0, Math.min(value, last));
export const covers = (spots, spot) => spots.some((each) => sameSpot(each, spot));

const spotsKey = (spots) => spots.map((spot) => spotKey(...spot)).join(";");
const corner = (spots) => [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])));
const planeOf = (way) => way.replace(/\s*\S+$/, "");
const after = (list, item) => list[(list.indexOf(item) + 1) % list.length];

function toCorner(spots) {
  const [top, left] = corner(spots);
  return spots.map(([row, column]) => [row - top, column - left]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

// The spot that a pointer holds a placement by: its middle one, counted layer by layer.
function handle(spots, labels = []) {
  const layer = ([row, column]) => labels.findLastIndex((label) => label[0] <= row && label[1] <= column);
  return [...spots].sort((a, b) => layer(a) - layer(b))[spots.length >> 1];
}

export class Piece {
  // A piece of the tray, or one that lay on `spots` and is held by the spot `grip`.
  constructor({ name, look, spots, turns, way }, slot, grip) {
    Object.assign(this, { name, look, turns, way, slot, spots: toCorner(spots), legal: [], ways: [] });
    this.grip = grip?.map((at, axis) => at - corner(spots)[axis]);
    this.dragged = Boolean(grip);
  }

  // Where gestures name a `way`, as on the pyramid, the piece takes only the ways that fit.
  allow(gestures) {
    this.legal = gestures.filter(({ piece }) => piece === this.name);
    const ways = new Set(this.legal.map(({ way }) => way).filter(Boolean));
    this.ways = [...ways].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    if (ways.size && !ways.has(this.way)) this.way = this.ways[0];
    return this;
  }

  turn() {
    if (!this.ways.length) return this.reshape(([row, column]) => [column, -row]);
    this.way = after(this.ways.filter((way) => planeOf(way) === planeOf(this.way)), this.way);
  }

  flip() {
    if (!this.ways.length) return this.reshape(([row, column]) => [row, -column]);
    const plane = after([...new Set(this.ways.map(planeOf))], planeOf(this.way));
    this.way = this.ways.find((way) => planeOf(way) === plane);
  }

  reshape(change) {
    if (this.turns) this.spots = toCorner(this.spots.map(change));
    this.grip = undefined;
  }

  // The spots that it covers when held over one: inside the board, or the nearest in its way.
  // A side of even length has two middles, and it is held by the second if only that one fits.
  landing(spot, { size, labels }) {
    if (this.ways.length) return this.nearest(spot, labels);
    const [tops, lefts] = [0, 1].map((axis) => {
      const reach = Math.max(...this.spots.map((each) => each[axis]));
      const grips = this.grip ? [this.grip[axis]] : [reach >> 1, (reach + 1) >> 1];
      return grips.map((grip) => within(spot[axis] - grip, size[axis] - 1 - reach));
    });
    const places = tops.flatMap((top) => lefts.map((left) => this.spots.map(([row, column]) => [top + row, left + column])));
    return places.find((spots) => this.clears(spots)) ?? places[0];
  }

  nearest(spot, labels) {
    const distance = (spots) => {
      const [row, column] = handle(spots, labels);
      return Math.hypot(row - spot[0], column - spot[1]) + (covers(spots, spot) ? 0 : 1000);
    };
    const places = this.legal.filter(({ way }) => way === this.way).map(({ spots }) => spots);
    return places.reduce((best, spots) => (distance(spots) < distance(best) ? spots : best));
  }

  // What it would clear there, or undefined where it does not fit.
  clears(spots) {
    const key = spotsKey(spots);
    const fit = this.legal.find((gesture) => spotsKey(gesture.spots) === key);
    return fit && (fit.clears ?? []);
  }
}
