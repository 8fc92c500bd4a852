// Leads from one of a game's screens to the next: the level select, and a level.
import { button } from "../../web/dom.js";
import { downloadOffer } from "../download.js";
import { Runner } from "../runner.js";
import { LevelScreen } from "./level_screen.js";
import { levelSelect } from "./level_select.js";

export class GameRunner extends Runner {
  constructor() {
    super(null);
    this.root.classList.add("pw-game");
  }

  // Each level as [chapter, number], in the order of play. Trial 1 is the first.
  get levels() {
    return this.referee.page.puzzles.map(({ trial }) => [trial.chapter, trial.number]);
  }

  placeOf(trial) {
    const [chapter, number] = this.levels[trial - 1];
    return `Chapter ${chapter}, puzzle ${number}`;
  }

  // Go on where the log ends.
  async open() {
    const progress = await this.ask("open");
    if (!progress) return;
    this.task = progress.task;
    if (progress.inPlay) this.showLevel(progress.inPlay);
    else this.showLevels();
  }

  async showLevels() {
    const progress = await this.ask("open");
    if (!progress) return;
    this.say("levels", this.task.title, ...levelSelect(this, progress));
  }

  async showLevel(trial) {
    this.close();
    const view = await this.ask("look", { trial });
    if (view) new LevelScreen(this, trial, view).start();
  }

  // A screen of words, such as "Paused", always ends with a way to get the log.
  say(name, heading, ...parts) {
    const advice = "Playtesting? Download your log and send it back.";
    super.say(name, heading, ...parts, this.download(advice));
  }

  download(...words) {
    const { referee } = this;
    const source = {
      participant: referee.participant,
      page: referee.page,
      get log() {
        return referee.newestLog();
      },
    };
    const makeButton = (label, onClick) => button(label, onClick, "Download the log of your play");
    return downloadOffer(source, makeButton, { after: words });
  }
}
