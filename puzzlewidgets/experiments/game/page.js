// A saved game: who is playing, and where their progress is kept.
import { begin, shelf } from "../page.js";
import { GameReferee } from "./referee.js";
import { GameRunner } from "./runner.js";

const LONGEST_NAME = 100; // as in protocol.py
const NO_STORAGE =
  "This browser cannot keep your progress. Download your log before you reload or close the page.";

function nameInAddress() {
  const name = new URLSearchParams(location.search).get("participant") ?? "";
  return [...name.trim()].slice(0, LONGEST_NAME).join("").trim();
}

// A random name keeps this player's log apart from those of other playtesters.
function madeUpName(store) {
  const kept = store.read();
  if (kept) return kept;
  const name = `player-${Math.random().toString(36).slice(2, 10)}`;
  store.write(name);
  return name;
}

export function main(page, rules) {
  const runner = new GameRunner();
  const warn = () => runner.notice.replaceChildren(NO_STORAGE);
  const key = `puzzlewidgets game ${page.task}`;
  const player = page.participant || nameInAddress() || madeUpName(shelf(key, warn));
  const start = (puzzle) => begin(page, rules, puzzle);
  runner.referee = new GameReferee(page, player, start, shelf(`${key}: ${player}`, warn));
  document.body.replaceChildren(runner.root);
  runner.open();
}
