// A film of frames, with the buttons that step through it.
import { Board } from "./board.js";
import { element, onKeys, setText } from "./dom.js";
import { Transport } from "./transport.js";

export class Stepper {
  // `onStep(index)` hears of each frame that is shown.
  constructor(onStep = () => {}) {
    const [counter, words] = [element("b"), element("span")];
    this.caption = element("div", "pw-caption", { "aria-live": "polite" }, counter, words);
    this.film = [];
    this.board = new Board();
    this.transport = new Transport((index) => {
      const frame = this.film[index];
      if (!frame) return;
      this.board.draw(frame);
      setText(counter, frame.move ? `Move ${frame.move} of ${this.film.at(-1).move}. ` : "");
      setText(words, frame.caption);
      this.transport.scrubber.setAttribute("aria-valuetext", `Frame ${index + 1} of ${this.film.length}`);
      onStep(index);
    });
    this.root = element("div", "pw-widget pw-stepper pw-fit", {}, this.board.root, this.transport.root, this.caption);
    onKeys(this.root, (event) => this.transport.key(event));
  }

  load(film, index = 0) {
    this.film = film;
    this.root.hidden = film.length === 0;
    const longest = film.reduce((text, { caption }) => (caption.length > text.length ? caption : text), "");
    this.caption.dataset.longest = `Move 00 of 00. ${longest}`;
    this.board.reset();
    if (film.length) this.board.reserve(film[0].tray);
    this.transport.load(film.length, index);
  }

  close() {
    this.transport.pause();
    this.board.close();
  }
}
