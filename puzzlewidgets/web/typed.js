// A number that the user types is never changed or refused without a word.
import { element } from "./dom.js";

export function correctionLine() {
  return element("div", "pw-correction", { role: "alert" });
}

// Why a box shows `kept` in place of the text that was typed. Empty if they are the same number.
export function correctionFor(label, typed, kept, low = -Infinity, high = Infinity) {
  const number = typed.trim() === "" ? Number.NaN : Number(typed);
  if (number === Number(kept)) return "";
  if (Number.isNaN(number)) return `${label} takes a number. It is now ${kept}.`;
  if (number < low || number > high) {
    return `${label} goes from ${low} to ${high}, so ${typed} became ${kept}.`;
  }
  return `${label} cannot be ${typed}, so it became ${kept}.`;
}

// Calls `use` with the nearest whole number that a box allows, and says on `line` if that differs
// from what was typed. With no number at all, the box goes back to its `defaultValue`.
export function onTyped(box, line, use) {
  function read() {
    const typed = box.value;
    if (typed === box.defaultValue) return;
    const low = Number(box.min);
    const high = Number(box.max);
    const wanted = Math.round(Number(typed || box.defaultValue));
    const kept = Math.max(low, Math.min(wanted, high));
    box.value = kept;
    box.defaultValue = kept;
    use(kept);
    line.textContent = correctionFor(box.getAttribute("aria-label"), typed, kept, low, high);
  }
  box.addEventListener("change", read);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") read(); // JupyterLab stops the change event
  });
}
