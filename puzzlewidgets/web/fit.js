// Shrinks a board until its outermost `.pw-fit` ancestor is no taller than what can be seen.
import { outermost } from "./dom.js";
import { reclaimKeys } from "./keys.js";

const MARGIN = 10;
const LARGEST = 64; // px a cell; the style sheet may ask for less

function room(frame) {
  const page = document.documentElement.clientHeight;
  if (document.fullscreenElement?.contains(frame)) return page;
  if (window.google?.colab) return Infinity; // its page grows to hold the output
  const pane = frame.closest(".jp-WindowedPanel-outer, .jp-LinkedOutputView");
  if (pane) return Math.min(page, pane.clientHeight);
  // On a page of its own, a frame near the top should need no scrolling.
  let above = frame.getBoundingClientRect().top;
  for (let node = frame.parentElement; node; node = node.parentElement) above += node.scrollTop;
  return above < 0.4 * page ? page - above : page;
}

// Trays and toolbars wrap, so the height is found by trial and not by a formula.
function fit(stage, frame) {
  const most = room(frame) - MARGIN;
  if (most < Infinity) frame.style.setProperty("--pw-room", `${most}px`);
  const heightAt = (cell) => {
    stage.style.setProperty("--pw-fitted", `${cell}px`);
    return frame.offsetHeight;
  };
  if (heightAt(LARGEST) <= most) return;
  const rows = Number(stage.style.getPropertyValue("--rows"));
  let [low, high] = [Math.floor(Math.max(9, Math.min(22, 150 / rows))), LARGEST];
  const goal = Math.max(most, heightAt(low)); // something taller may stand beside the board
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (heightAt(middle) <= goal) low = middle;
    else high = middle;
  }
  heightAt(low);
}

// Returns a function that ends it.
export function keepFitting(stage) {
  let pending;
  const refit = () => {
    reclaimKeys();
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(() => {
      if (!stage.offsetWidth) return;
      const frame = outermost(stage, ".pw-fit") ?? stage.closest(".pw-widget") ?? stage;
      if (!watched.has(frame)) sizes.observe(frame);
      watched.add(frame);
      fit(stage, frame);
    });
  };
  const [sizes, watched] = [new ResizeObserver(refit), new WeakSet()];
  sizes.observe(stage);
  addEventListener("resize", refit);
  return () => {
    sizes.disconnect();
    removeEventListener("resize", refit);
  };
}
