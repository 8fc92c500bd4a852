// The runner in a notebook. Its referee is in the kernel.
import { button, element } from "../web/dom.js";
import { watchKernel } from "../web/kernel.js";
import { paragraph, Runner } from "./runner.js";

function kernelReferee(model) {
  const view = Math.random().toString(36);
  const waiting = new Map();
  let asked = 0;
  model.on("msg:custom", (reply) => {
    if (reply.view !== view) return;
    const [resolve, reject] = waiting.get(reply.number);
    waiting.delete(reply.number);
    if (reply.error) reject(new Error(reply.error));
    else resolve(reply.answer);
  });
  const asking = (ask) => (details) =>
    new Promise((...settle) => {
      waiting.set(++asked, settle);
      model.send({ ask, details, view, number: asked });
    });
  return { open: asking("open"), look: asking("look"), act: asking("act") };
}

function render({ model, el }) {
  // A modal dialog lies over all of JupyterLab, and keeps the keys and the pointer from it.
  const cover = element("dialog", "pw-cover");
  const leave = () => (cover.open ? [button("Back to the notebook", () => cover.close())] : []);
  const runner = new Runner(kernelReferee(model), {
    begin() {
      if (!model.get("fullscreen") || cover.open) return;
      cover.append(runner.root);
      document.body.append(cover);
      cover.showModal();
    },
    someoneElse() {
      const advice = `This experiment is set up for ${runner.participant}. For anyone else, the cell must be run again with their name.`;
      const again = button("Ask me again", () => runner.open(true));
      runner.say("refused", "Please tell the experimenter", paragraph(advice), element("div", "pw-choice", {}, again, ...leave()));
    },
    ending: leave,
  });
  const onKey = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault(); // Escape alone puts a piece down
    if (event.shiftKey) cover.close();
  };
  const closing = new AbortController();
  window.addEventListener("keydown", (event) => cover.open && onKey(event), { capture: true, signal: closing.signal });
  cover.addEventListener("close", () => {
    cover.remove();
    el.append(runner.root);
    if (runner.root.dataset.screen === "end") runner.end();
    else if (runner.root.dataset.screen === "refused") runner.host.someoneElse();
    else runner.note("uncovered");
  });
  const stopWatching = watchKernel(model, (trouble) => {
    const advice = `${trouble} The log is safe.`;
    runner.notice.replaceChildren(...(trouble ? [element("span", "", {}, advice), ...leave()] : []));
  });
  el.append(runner.root);
  runner.open();
  return () => {
    closing.abort();
    stopWatching();
    runner.close();
    cover.remove();
  };
}

export default { render };
