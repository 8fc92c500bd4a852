// A page that holds one stepper. solution_page.py writes its data.
import { element, onKeys } from "./dom.js";
import { Stepper } from "./stepper.js";

export function main({ title, verdict, reason, changes }) {
  takeThemeFromAddress();
  const frames = framesFrom(changes);
  const stepper = new Stepper();
  const page = element("main", "pw-widget pw-fit pw-solution-page");
  page.append(heading(title, verdict));
  if (reason) page.append(element("p", "", {}, reason));
  page.append(stepper.root);
  document.body.append(page);
  stepper.load(frames);
  if (frames.length === 1) {
    stepper.transport.root.hidden = true;
    stepper.caption.hidden = !frames[0].caption;
  }
  listenForKeys(stepper);
}

// The page around a frame may be white on a dark system. page.css ignores any other value.
function takeThemeFromAddress() {
  const theme = new URLSearchParams(location.search).get("theme");
  if (theme) document.documentElement.dataset.theme = theme;
}

// Each frame holds only the fields that differ from the frame before.
function framesFrom(changes) {
  const frames = [];
  for (const change of changes) frames.push({ ...frames.at(-1), ...change });
  return frames;
}

function heading(title, verdict) {
  if (!title) return element("header", "", {}, element("h1", "", {}, verdict));
  const name = element("h1", "", { dir: "auto" }, title);
  return element("header", "", {}, name, element("span", "", {}, verdict));
}

// The whole page listens, so nothing needs the focus. Taking it would rob a frame's host of its keys.
function listenForKeys(stepper) {
  onKeys(document.documentElement, (event) => {
    if (event.key === "Escape" && window.parent !== window) {
      window.parent.focus(); // so that a speaker can go on to the next slide
      return true;
    }
    return stepper.transport.key(event);
  });
}
