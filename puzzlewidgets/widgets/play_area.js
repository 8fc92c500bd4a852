// A Surface whose referee is play_area.py.
import { setText, watch } from "../web/dom.js";
import { Surface } from "../web/play_area.js";

const PATIENCE_MS = 3000;
const SILENT = "The kernel has not answered. It may be busy with another cell, or have stopped.";

function render(model, el, clock) {
  let waiting;
  const surface = new Surface((request) => {
    waiting ??= setTimeout(() => setText(surface.caption, SILENT), PATIENCE_MS);
    model.send({ ...request, ms: performance.now() - clock.shown });
  });
  el.append(surface.root);
  watch(model, ["counter"], () => setText(surface.counter, model.get("counter")));
  watch(model, ["_state"], () => {
    const state = model.get("_state");
    if (state.puzzle !== clock.puzzle) Object.assign(clock, { puzzle: state.puzzle, shown: performance.now() - state.ms });
    surface.show(state, { answers: false });
  });
  model.on("change:_heard", () => {
    waiting = clearTimeout(waiting);
    if (surface.caption.textContent === SILENT) setText(surface.caption, "");
    surface.heard(model.get("_heard"));
  });
  return () => {
    clearTimeout(waiting);
    surface.close();
  };
}

export default () => {
  const clock = {}; // shared by a model's views, so that showing it again does not restart the time
  return { render: ({ model, el }) => render(model, el, clock) };
};
