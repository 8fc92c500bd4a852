// The game's first screen: its rules, and its chapters and levels with their ticks.
import { element, setText } from "../../web/dom.js";
import { LevelGrid } from "../../web/level_grid.js";
import { paragraph, primary } from "../runner.js";

// The first trial that is still to win, from the last one played and round to the start.
function suggestedTrial(count, { won, lastPlayed = 1 }) {
  const trials = Array.from({ length: count }, (_, index) => index + 1);
  const toWin = trials.filter((trial) => !won.has(trial));
  return toWin.find((trial) => trial >= lastPlayed) ?? toWin[0] ?? lastPlayed;
}

function congratulations(closing) {
  const cheer = paragraph("You have solved every puzzle. Well done!", "pw-victory");
  const box = element("div", "pw-all-won", { role: "status" }, cheer);
  if (closing) box.append(paragraph(closing));
  return box;
}

// The parts of the screen below its title. `progress` is what the referee's `open` gives.
export function levelSelect(runner, progress) {
  const { levels, task } = runner;
  const trialOf = (level) => levels.indexOf(level) + 1;
  const isWon = (level) => progress.won.has(trialOf(level));
  let suggested = levels[suggestedTrial(levels.length, progress) - 1];

  const play = (level) => runner.showLevel(trialOf(level));
  const grid = new LevelGrid(levels, play, pickChapter);
  const rules = paragraph("");
  const chapterHeading = element("h3");
  const playButton = primary("", () => play(suggested));
  grid.total.after(element("h3", "pw-chapters-heading", {}, "Chapters"));
  grid.levelRow.before(chapterHeading);

  function render() {
    const trial = trialOf(suggested);
    grid.show(suggested, isWon);
    setText(rules, task.instructions ?? task.trials[trial - 1].rules);
    setText(chapterHeading, `Puzzles of chapter ${suggested[0]}`);
    setText(playButton, `Play ${runner.placeOf(trial).toLowerCase()}`);
  }

  function pickChapter(level) {
    suggested = level;
    render();
    grid.levelButtons.get(level).focus({ preventScroll: true });
  }

  render();
  if (progress.won.size === levels.length) return [congratulations(task.closing), rules, grid.root];
  return [rules, grid.root, playButton];
}
