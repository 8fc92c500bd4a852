// What ipywidgets' own controls lack: a word on a typed value that they change, folds that open
// by key, and a way back to the board on a phone.
import { element, setText, watch } from "../web/dom.js";
import { correctionFor, correctionLine } from "../web/typed.js";

const BOXES = ".widget-readout, input[type=number]";

const textOf = (box) => box.value ?? box.textContent;

function correctionOf(box, typed) {
  const control = box.closest(".widget-inline-hbox");
  const label = control.querySelector(".widget-label").textContent;
  const handle = control.querySelector(".noUi-handle");
  if (!handle) return correctionFor(label, typed, textOf(box));
  const low = Number(handle.getAttribute("aria-valuemin"));
  const high = Number(handle.getAttribute("aria-valuemax"));
  return correctionFor(label, typed, textOf(box), low, high);
}

// ipywidgets would use 2 and leave 2.5 in the box. In JupyterLab it never hears of Enter.
function takeSeed(box) {
  const seed = Math.trunc(Number(box.value));
  box.value = Math.max(0, Math.min(seed, Number.MAX_SAFE_INTEGER));
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

function reportTyping(controls, line) {
  let typed = null; // since the last value was taken
  function typing({ target }) {
    if (target.matches(BOXES)) typed = textOf(target);
  }
  function taken({ target }) {
    if (typed === null) return;
    const text = typed;
    typed = null;
    if (target.matches("input")) takeSeed(target);
    setTimeout(() => report(target, text)); // once the control has had its turn
  }
  // The line holds only while the box shows that value, which a paste may change.
  let outdated = null;
  function report(box, text) {
    const kept = textOf(box);
    setText(line, correctionOf(box, text));
    outdated?.disconnect();
    outdated = new MutationObserver(() => {
      if (textOf(box) !== kept) setText(line, "");
    });
    outdated.observe(box, { childList: true });
  }
  controls.addEventListener("input", typing, true); // on the way down, before ipywidgets stops it
  controls.addEventListener("focusout", taken);
  controls.addEventListener("change", taken, true);
  controls.addEventListener("keydown", (event) => event.key === "Enter" && taken(event), true);
  // ipywidgets would drop the point as it is typed, and so turn 2.5 into 25.
  for (const type of ["keypress", "keyup"]) {
    controls.addEventListener(type, (e) => e.target.matches("input") && e.stopPropagation(), true);
  }
  controls.addEventListener("click", () => setText(line, ""));
}

function openFoldsByKey(tools) {
  for (const header of tools.querySelectorAll(".jupyter-widget-Collapse-header:not([role])")) {
    header.tabIndex = 0;
    header.setAttribute("role", "button");
    header.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      header.click();
      header.focus(); // a click hands the keys to the board
    });
  }
}

// On a phone the controls are below the board, so a new puzzle's verdict may be out of sight.
function showVerdictOnDeal(controls) {
  controls.addEventListener("click", ({ target }) => {
    if (!target.closest(".pw-seed button")) return;
    const view = controls.closest(".pw-explorer")?.querySelector(".widget-tab");
    if (!view) return;
    const isAbove = view.getBoundingClientRect().bottom <= controls.getBoundingClientRect().top + 1;
    if (isAbove && view.getBoundingClientRect().top < 0) view.scrollIntoView();
  });
}

function render({ model, el }) {
  const byBrowser = correctionLine();
  const byKernel = correctionLine();
  const root = element("div", "pw-widget", {}, byBrowser, byKernel);
  el.append(root);
  watch(model, ["text"], () => setText(byKernel, model.get("text")));

  const placed = new ResizeObserver(() => {
    const controls = root.closest(".pw-controls");
    if (!controls || !root.offsetWidth) return;
    placed.disconnect();
    reportTyping(controls, byBrowser);
    openFoldsByKey(controls.parentElement);
    showVerdictOnDeal(controls);
  });
  placed.observe(root);
  return () => placed.disconnect();
}

export default { render };
