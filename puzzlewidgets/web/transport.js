// First, back, play, forward, last, a scrubber and speed, over any numbered run of frames.
import { button, element, withKey } from "./dom.js";

const ICONS = {
  First: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10.5 2.5 5 8l5.5 5.5 1.4-1.4L7.8 8l4.1-4.1z",
  Play: "M4 2v12l10-6z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Forward: "M5.5 2.5 11 8l-5.5 5.5-1.4-1.4L8.2 8 4.1 3.9z",
  Last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

function setIcon(target, name, key) {
  const icon = element("span", "pw-icon");
  icon.style.clipPath = `path("${ICONS[name]}")`;
  target.replaceChildren(icon);
  target.setAttribute("aria-label", name);
  target.title = withKey(name, key);
  return target;
}

export class Transport {
  // `show(index)` draws a frame. `stride(index, step)` may give the frame that one step leads to.
  constructor(show, { speeds = [0.5, 1, 2, 4], stride = (index, step) => index + step } = {}) {
    Object.assign(this, { show, stride, index: 0, last: 0, timer: null });
    const jump = (name, key, to) => setIcon(button("", () => this.jump(to())), name, key);
    this.before = [jump("First", "Home", () => 0), jump("Back", "←", () => this.next(-1))];
    this.after = [jump("Forward", "→", () => this.next(1)), jump("Last", "End", () => this.last)];
    this.player = setIcon(button("", () => this.toggle()), "Play", "Space");
    this.scrubber = element("input", "pw-scrubber", { type: "range", min: 0, "aria-label": "Frame" });
    this.scrubber.addEventListener("input", () => this.jump(this.scrubber.valueAsNumber));
    const options = speeds.map((speed) => element("option", "", { value: speed }, `${speed}×`));
    this.speed = element("select", "pw-select", { "aria-label": "Speed", title: "Speed" }, ...options);
    this.speed.value = 1;
    const buttons = element("div", "pw-joined", {}, ...this.before, this.player, ...this.after);
    this.root = element("div", "pw-toolbar", {}, buttons, this.scrubber, this.speed);
  }

  next(step) {
    return this.stride(this.index, step);
  }

  load(count, index = 0) {
    this.scrubber.max = this.last = Math.max(0, count - 1);
    this.scrubber.disabled = this.player.disabled = count < 2;
    this.jump(index);
  }

  jump(index) {
    this.pause();
    this.go(index);
  }

  go(index) {
    this.scrubber.value = this.index = Math.max(0, Math.min(index, this.last));
    // Not `disabled`: a button that loses the focus would take the arrow keys with it.
    for (const each of this.before) each.setAttribute("aria-disabled", this.index === 0);
    for (const each of this.after) each.setAttribute("aria-disabled", this.index === this.last);
    this.show(this.index);
  }

  toggle() {
    if (this.timer) return this.pause();
    const tick = () => {
      const speed = Number(this.speed.value);
      const steps = Math.ceil(speed / 20); // past the screen's own rate, skip frames
      let index = this.index;
      for (let i = 0; i < steps; i++) index = this.stride(index, 1);
      this.go(this.index === this.last ? 0 : index);
      if (this.index === this.last) this.pause();
      else this.timer = setTimeout(tick, (750 * steps) / speed);
    };
    setIcon(this.player, "Pause", "Space");
    this.timer = true;
    tick();
  }

  pause() {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = null;
    setIcon(this.player, "Play", "Space");
  }

  // Returns false for a key that it leaves alone.
  key({ key, target, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey || target.matches("select, [type=checkbox], [type=number]")) return false;
    if (key === " " && target.tagName !== "BUTTON") this.toggle();
    else if (key === "ArrowLeft") this.jump(this.next(-1));
    else if (key === "ArrowRight") this.jump(this.next(1));
    else if (key === "Home") this.jump(0);
    else if (key === "End") this.jump(this.last);
    else return false;
    return true;
  }
}
