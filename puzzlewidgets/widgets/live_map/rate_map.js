// A table of buttons, shaded by rate. The arrow keys move the pick.
import { element, onKeys, setText, watch } from "../../web/dom.js";

const SHADES = ["#def5e5", "#4bc2ad", "#357ba3", "#3e356b", "#2b1c35"]; // as in plot_heatmap
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

function shade(rate) {
  const place = rate * (SHADES.length - 1);
  const low = Math.min(Math.floor(place), SHADES.length - 2);
  return `color-mix(in srgb, ${SHADES[low + 1]} ${100 * (place - low)}%, ${SHADES[low]})`;
}

function render({ model, el }) {
  const [x, y] = model.get("axes");
  const pick = (i, j) => {
    buttons[i][j].focus(); // or a click would hand the keys to a board
    model.set("picked", [i, j]);
    model.save_changes();
  };
  const buttons = x.names.map((_, i) =>
    y.names.map((_, j) => {
      const made = element("button", "pw-rate", { type: "button" }, element("b"), element("small"));
      made.addEventListener("click", () => pick(i, j));
      onKeys(made, ({ key }) => {
        if (!STEPS[key]) return false;
        const [across, up] = STEPS[key];
        if (buttons[i + across]?.[j + up]) pick(i + across, j + up);
      });
      return made;
    }),
  );
  const heading = (name, scope) => element("th", "", { scope }, name);
  const row = (...cells) => element("tr", "", {}, ...cells);
  const rows = y.names.map((name, j) =>
    row(heading(name, "row"), ...buttons.map((column) => element("td", "", {}, column[j]))),
  );
  const foot = row(element("td"), ...x.names.map((name) => heading(name, "col")));
  const table = element("table", "", { "aria-label": "Share of solvable boards" }, ...rows.reverse(), foot);
  const readout = element("div", "pw-readout");
  const key = element("div", "pw-map-key");
  const root = element(
    "div",
    "pw-widget pw-rate-map",
    {},
    element("div", "pw-y-label", {}, y.label),
    element("div", "pw-rates", {}, table),
    element("div", "pw-x-label", {}, x.label),
    readout,
    key,
  );
  el.append(root);

  watch(model, ["cells", "picked"], () => {
    const picked = model.get("picked");
    const notes = model.get("cells").flatMap((column) => column.flatMap((cell) => cell.notes ?? []));
    setText(key, [...new Set(notes)].sort().join(" "));
    buttons.forEach((column, i) =>
      column.forEach((button, j) => {
        const cell = model.get("cells")[i]?.[j] ?? { text: "…", words: "No boards yet." };
        const words = `${x.label} ${x.names[i]}, ${y.label} ${y.names[j]}: ${cell.words}`;
        const here = i === picked[0] && j === picked[1];
        setText(button.firstChild, cell.text);
        setText(button.lastChild, cell.span ?? "");
        button.style.backgroundColor = "rate" in cell ? shade(cell.rate) : "";
        button.style.color = "rate" in cell ? (cell.rate > 0.42 ? "#fff" : "#111") : "";
        button.classList.toggle("pw-thin", Boolean(cell.thin));
        button.title = button.ariaLabel = words;
        button.ariaPressed = here;
        button.tabIndex = here || (!picked.length && !i && !j) ? 0 : -1;
        if (here) setText(readout, words);
      }),
    );
  });
}

export default { render };
