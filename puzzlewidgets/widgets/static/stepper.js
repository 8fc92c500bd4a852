import { Board } from "./board.js";
import { element, onKeys, setText, watch } from "./dom.js";
import { Transport } from "./transport.js";

function render({ model, el }) {
  const board = new Board();
  const counter = element("b");
  const words = element("span");
  const caption = element("div", "pw-caption", { "aria-live": "polite" }, counter, words);
  let film = [];
  let report;

  const transport = new Transport((index) => {
    const frame = film[index];
    if (!frame) return;
    board.draw(frame);
    setText(counter, frame.move ? `Move ${frame.move} of ${film.at(-1).move}. ` : "");
    setText(words, frame.caption);
    transport.scrubber.setAttribute("aria-valuetext", `Frame ${index + 1} of ${film.length}`);
    // The kernel hears where the user has stopped. No step waits for it.
    clearTimeout(report);
    report = setTimeout(() => {
      if (model.get("index") === index) return;
      model.set("index", index);
      model.save_changes();
    }, 200);
  });

  const root = element("div", "pw-widget pw-stepper", {}, board.root, transport.root, caption);
  root.append(board.tray); // last, so that the buttons stay put as it empties
  onKeys(root, (event) => transport.key(event));
  el.append(root);
  watch(model, ["_film"], () => {
    film = model.get("_film");
    root.hidden = film.length === 0;
    board.reset();
    transport.load(film.length, model.get("index"));
  });
  model.on("change:index", () => {
    if (model.get("index") !== transport.index) transport.jump(model.get("index"));
  });
  return () => {
    transport.pause();
    clearTimeout(report);
  };
}

export default { render };
