// A campaign's chapters, and the levels of one of them. A level that has been won has a tick.
// A level is [chapter, number].
import { button, element, setText } from "./dom.js";

export class LevelGrid {
  // `levels` are in the order of play. A click calls `pickLevel(level)`, or for a chapter
  // `pickChapter(level)`, with the first of its levels that is still to win.
  constructor(levels, pickLevel, pickChapter = pickLevel) {
    this.levels = levels;
    this.pickLevel = pickLevel;
    this.isDone = () => false;
    this.chapterButtons = new Map();
    this.levelButtons = new Map();
    for (const chapter of new Set(levels.map((level) => level[0]))) {
      const pick = () => pickChapter(this.firstToWin(chapter));
      this.chapterButtons.set(chapter, button("", pick));
    }
    this.total = element("div", "pw-campaign-total");
    this.levelRow = element("div", "pw-levels", { role: "group", "aria-label": "Puzzles" });
    const chapterRow = element("div", "pw-chapters", { role: "group", "aria-label": "Chapters" });
    chapterRow.append(...this.chapterButtons.values());
    this.root = element("div", "pw-widget pw-campaign", {}, this.total, chapterRow, this.levelRow);
  }

  // Mark the `open` level, and show its chapter. `isDone(level)` says which have a tick.
  show(open, isDone) {
    this.isDone = isDone;
    setText(this.total, `${this.levels.filter(isDone).length} of ${this.levels.length} done`);
    this.drawChapters(open[0]);
    this.drawLevels(open);
  }

  levelsIn(chapter) {
    return this.levels.filter((level) => level[0] === chapter);
  }

  firstToWin(chapter) {
    const levels = this.levelsIn(chapter);
    return levels.find((level) => !this.isDone(level)) ?? levels[0];
  }

  drawChapters(openChapter) {
    for (const [chapter, control] of this.chapterButtons) {
      const levels = this.levelsIn(chapter);
      const done = levels.filter(this.isDone).length;
      const name = element("b", "", {}, `${chapter}`);
      control.replaceChildren(name, element("small", "", {}, `${done}/${levels.length}`));
      control.setAttribute("aria-label", `Chapter ${chapter}, ${done} of ${levels.length} done`);
      control.setAttribute("aria-pressed", chapter === openChapter);
    }
  }

  drawLevels([chapter, openNumber]) {
    // Within a chapter the buttons stay, so that none loses a click or the focus.
    if (chapter !== this.chapter) {
      this.chapter = chapter;
      this.levelButtons.clear();
      for (const level of this.levelsIn(chapter)) {
        const pick = () => this.pickLevel(level);
        this.levelButtons.set(level, button(`${level[1]}`, pick));
      }
      this.levelRow.replaceChildren(...this.levelButtons.values());
    }
    for (const [level, control] of this.levelButtons) {
      const number = level[1];
      const done = this.isDone(level);
      control.classList.toggle("pw-done", done);
      control.setAttribute("aria-label", done ? `Puzzle ${number}, done` : `Puzzle ${number}`);
      control.setAttribute("aria-pressed", number === openNumber);
    }
  }
}
