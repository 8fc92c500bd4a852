// How a participant gets their log out of a saved page.
import { element } from "../web/dom.js";
import { scrambled } from "./referee.js";

const LONGEST_STEM = 200; // bytes; most systems allow 255 in a file's name

// Two people, or one person's two tasks, must not replace each other in the experimenter's folder.
function fileName(participant, task) {
  const letters = [...participant.replace(/[^\p{L}\p{M}\p{N}_-]/gu, "_")];
  while (new TextEncoder().encode(letters.join("")).length > LONGEST_STEM) letters.pop();
  let stem = letters.join("");
  if (stem !== participant) stem += `-${scrambled(participant).toString(16)}`;
  return `${stem}_${task.slice(-6)}.jsonl`;
}

// A sandboxed frame ignores a download in silence. Only a parent of the same origin shows its rules.
function downloadsAreForbidden() {
  const frame = window.frameElement;
  return Boolean(frame?.hasAttribute("sandbox")) && !frame.sandbox.contains("allow-downloads");
}

function logToCopy(log) {
  const cause = downloadsAreForbidden()
    ? "The site around this page forbids downloads."
    : "If no file was saved, the site around this page forbids downloads.";
  const box = element("textarea", "", { readonly: "", rows: 2, "aria-label": "Your log" }, log);
  box.addEventListener("focus", () => box.select());
  const advice = `${cause} You can copy your log from here and send it as text.`;
  return [element("p", "", {}, advice), box];
}

// A row with the Download button. `makeButton` gives it its look.
export function downloadOffer(referee, makeButton, { before = [], after = [] }) {
  const fallback = element("div", "", { role: "status" });
  const download = makeButton("Download", () => {
    const { participant, log, page } = referee; // a game's log grows while the button is on screen
    const href = URL.createObjectURL(new Blob([log], { type: "application/x-ndjson" }));
    element("a", "", { href, download: fileName(participant, page.task) }).click();
    if (window.parent !== window) fallback.replaceChildren(...logToCopy(log));
  });
  const row = element("div", "pw-choice", {}, ...before, download, ...after);
  return element("div", "pw-download", {}, row, fallback);
}
