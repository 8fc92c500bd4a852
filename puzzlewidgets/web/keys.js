// Keeps keys from JupyterLab, where R makes a cell raw and D D deletes it, and hands the focus to
// the board after any button. Shift+Enter and Ctrl+S stay the notebook's, and Esc leaves the widget.
// One set of listeners serves every widget on the page.
import { outermost, runsCell } from "./dom.js";

const OURS = ".pw-panel, .pw-widget";
const BUTTONS = "button, summary, [role=tab], [type=checkbox], .jupyter-widget-Collapse-header";
const TAKERS = ["[data-pw-keys], .pw-keys-here :is(select, input)", ".pw-board"];

let marked = null; // the element that took the last key

const visible = (node) => node.getClientRects().length > 0;

// The nearest thing that takes keys, or failing that the widget itself.
function handOver(from, widget) {
  for (let node = from; widget.contains(node); node = node.parentElement) {
    const takers = TAKERS.flatMap((selector) => [...node.querySelectorAll(selector)]);
    const taker = takers.find(visible);
    if (taker) return taker.focus({ preventScroll: true });
  }
  widget.focus({ preventScroll: true });
}

// JupyterLab's shortcuts match whatever has the focus, so that very element must opt out.
function shutOut(event) {
  const { target, key, ctrlKey, metaKey } = event;
  marked?.removeAttribute("data-lm-suppress-shortcuts"); // or it would shut out saving within it
  const saves = key === "s" && (ctrlKey || metaKey);
  if (saves || !target.closest?.(`${OURS}, .pw-cover`)) return;
  if (runsCell(event) && !target.closest(".pw-cover")) return; // not for a participant to do
  target.setAttribute("data-lm-suppress-shortcuts", "true");
  marked = target;
}

function listen() {
  let widget = null; // the one in use
  const enter = ({ target }) => {
    const left = widget;
    widget = target instanceof Element ? outermost(target, OURS) : null;
    // A click on a cell's margin moves no focus by itself.
    if (!widget && left?.contains(document.activeElement)) document.activeElement.blur();
    if (widget && !widget.hasAttribute("tabindex")) widget.tabIndex = -1;
  };
  const click = (event) => {
    enter(event);
    if (widget && (event.target.closest(BUTTONS) || document.activeElement === widget)) handOver(event.target, widget);
  };
  // An Esc gets this far only if the widget had no use for it, such as putting a piece back.
  const leave = ({ key, target, defaultPrevented }) => {
    if (key !== "Escape" || defaultPrevented || !widget?.contains(target)) return;
    if (widget.parentElement === document.body) return; // a saved page has nothing else
    const cell = widget.closest(".jp-Cell");
    widget = null;
    target.blur();
    cell?.focus({ preventScroll: true });
  };
  addEventListener("keydown", shutOut, true);
  addEventListener("keydown", leave);
  addEventListener("pointerdown", enter, true);
  addEventListener("focusin", enter, true);
  addEventListener("click", click, true);
  return () => {
    const focused = document.activeElement;
    const lost = !focused || focused === document.body || focused === widget || !visible(focused);
    if (widget?.isConnected && lost && document.hasFocus()) handOver(widget, widget);
  };
}

// Call it when a board appears or goes, which may have left the focus nowhere.
export const reclaimKeys = (window[Symbol.for("puzzlewidgets.keys")] ??= listen());
