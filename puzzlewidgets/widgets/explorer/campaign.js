// A campaign's chapters, and the levels of the open one. A level that has been won has a tick.
import { button, element, setText, watch } from "../../web/dom.js";
import { keep, recall } from "../../web/storage.js";

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

function render({ model, el }) {
  const [chapterCount, length] = model.get("shape");
  let done = new Set();
  const isDone = (chapter, number) => done.has(`${chapter},${number}`);
  const open = (level) => model.send({ level });
  const firstToDo = (chapter) => upTo(length).find((number) => !isDone(chapter, number)) ?? 1;

  const chapters = upTo(chapterCount).map((chapter) => button("", () => open([chapter, firstToDo(chapter)])));
  const levels = upTo(length).map((number) => button(`${number}`, () => open([model.get("level")[0], number])));
  const total = element("div", "pw-campaign-total");
  const root = element(
    "div",
    "pw-widget pw-campaign",
    {},
    total,
    element("div", "pw-chapters", { role: "group", "aria-label": "Chapters" }, ...chapters),
    element("div", "pw-levels", { role: "group", "aria-label": "Puzzles" }, ...levels),
  );
  el.append(root);

  watch(model, ["level", "won"], () => {
    const kept = recall(model.get("name")); // read afresh: another page may have added to it
    done = new Set([...(Array.isArray(kept) ? kept : []), ...model.get("won").map(String)]);
    keep(model.get("name"), [...done]);
    root.hidden = !model.get("level");
    if (root.hidden) return;
    const [chapter, number] = model.get("level");
    const counts = upTo(chapterCount).map((each) => upTo(length).filter((n) => isDone(each, n)).length);
    setText(total, `${counts.reduce((a, b) => a + b)} of ${chapterCount * length} done`);
    chapters.forEach((made, i) => {
      made.replaceChildren(element("b", "", {}, `${i + 1}`), element("small", "", {}, `${counts[i]}/${length}`));
      made.setAttribute("aria-label", `Chapter ${i + 1}, ${counts[i]} of ${length} done`);
      made.setAttribute("aria-pressed", i + 1 === chapter);
    });
    levels.forEach((made, i) => {
      made.classList.toggle("pw-done", isDone(chapter, i + 1));
      made.setAttribute("aria-label", `Puzzle ${i + 1}${isDone(chapter, i + 1) ? ", done" : ""}`);
      made.setAttribute("aria-pressed", i + 1 === number);
    });
  });
}

export default { render };
