// Shrinks a board until its outermost `.pw-fit` ancestor is no taller than what can be seen.
// A `.pw-fit-too` elsewhere in its panel must be seen with it.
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
function fit(stage, frame, companions) {
  const most = room(frame) - MARGIN;
  if (most < Infinity) frame.style.setProperty("--pw-room", `${most}px`);
  const heightAt = (cell) => {
    stage.style.setProperty("--pw-fitted", `${cell}px`);
    const bottoms = [frame, ...companions].map((part) => part.getBoundingClientRect().bottom);
    return Math.round(Math.max(...bottoms) - frame.getBoundingClientRect().top);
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
      // Tools that follow a board on a phone may be scrolled to, so they are left out.
      const frame = stage.closest(".pw-sided > .pw-fit") ?? outermost(stage, ".pw-fit") ?? stage.closest(".pw-widget") ?? stage;
      const companions = [...(frame.closest(".pw-sided")?.querySelectorAll(".pw-fit-too") ?? [])];
      for (const part of [frame, ...companions]) {
        if (!watched.has(part)) sizes.observe(part);
        watched.add(part);
      }
      fit(stage, frame, companions.filter((part) => part.offsetWidth));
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
