// One attempt at a level: the board, its buttons and its clock. Retry makes a new screen.
import { button, element, setText } from "../../web/dom.js";
import { paragraph, primary } from "../runner.js";
import { Stopwatch } from "../stopwatch.js";

const BACK_IN_SIGHT = ["visible", "reloaded"];

export class LevelScreen {
  // `view` is the referee's latest answer, and all that the screen remembers of the attempt.
  constructor(runner, trial, view) {
    this.runner = runner;
    this.task = runner.task;
    this.trial = trial;
    this.view = view;
  }

  start() {
    const { runner, trial } = this;
    const back = button("Levels", () => this.leave());
    const place = element("h2", "pw-place", {}, runner.placeOf(trial));
    const bar = element("div", "pw-level-bar", {}, back, place, runner.download());
    this.heading = paragraph(this.task.trials[trial - 1].text, "pw-task");
    this.heading.setAttribute("aria-live", "polite");
    this.taskRow = element("div", "pw-task-row", {}, this.heading);
    runner.show("level", bar, this.taskRow);

    this.surface = runner.surface((request) => this.handle(request));
    this.watch = new Stopwatch(runner.root, { note: (event) => this.note(event) });
    runner.parts.push(this.watch);
    runner.body.append(this.surface.root);
    this.render();
    scrollTo(0, 0); // the level select may have been scrolled
    this.surface.board.grid.focus({ preventScroll: true });
    const opening = this.view.resumed ? "reloaded" : "shown";
    this.watch.start(this.surface.root, opening, null, null);
  }

  // Log an event with the referee. It gives nothing before the board appears, or after a win.
  send(request) {
    if (!this.watch.running) return null;
    return this.runner.ask("act", { trial: this.trial, ms: this.watch.ms(), ...request });
  }

  note(event) {
    // Time away is no playing time, so the clock goes on from the log's last line.
    if (BACK_IN_SIGHT.includes(event)) {
      this.watch.origin = performance.now() - this.runner.referee.lines.at(-1).ms;
    }
    this.send({ event });
  }

  async handle(request) {
    if (request.event === "retry") return this.retry();
    const view = await this.send(request);
    if (!view) return;
    this.view = view;
    this.render(request);
    if (view.outcome) this.celebrate();
  }

  // End the attempt, if one is running. False if another window has taken over the game.
  async end(event) {
    if (!this.watch.running) return true;
    return Boolean(await this.send({ event }));
  }

  async retry() {
    if (!this.view.undoable) return;
    if (await this.end("retry")) this.runner.showLevel(this.trial);
  }

  async leave() {
    if (await this.end("leave")) this.runner.showLevels();
  }

  render(request) {
    const { runner, task, trial, view, surface } = this;
    const playing = !view.outcome;
    const buttons = [["retry", "Retry", view.undoable]];
    if (task.undo) buttons.unshift(["undo", "Undo", view.undoable && playing]);
    if (task.answers) buttons.push(["hint", "Hint", playing]);
    const limit = view.limit === null ? "" : ` of ${view.limit}`;
    const words = {
      buttons,
      note: this.caption(),
      counter: `Moves: ${view.used}${limit}`,
      rules: task.instructions === null ? task.trials[trial - 1].rules : "",
      how: task.how,
    };
    // The runner explains a refused move, but its advice for a dead end is an experiment's.
    const explained = { ...view, stuck: false, refused: view.refused && !view.stuck };
    surface.show(runner.state(trial, explained, request, words));
    surface.buttons.get("retry").classList.toggle("pw-primary", view.stuck && playing);
  }

  // The words under the board. Without any, it says how to move.
  caption() {
    const { view } = this;
    const wayBack = this.task.undo ? "Undo or retry" : "Retry";
    if (view.outcome) return "Press Retry to play this puzzle again.";
    if (view.hint) return `Hint: ${view.hint}`;
    if (view.noHint === "no solution") return "There is no hint, since no solution is known.";
    if (view.noHint)
      return `Hints follow one solution, and you are off it. ${wayBack} to get a hint.`;
    if (view.stuck) return `No moves are left. ${wayBack} to try another way.`;
    return "";
  }

  celebrate() {
    const { used } = this.view;
    this.watch.close();
    setText(this.heading, `Solved in ${used} ${used === 1 ? "move" : "moves"}!`);
    this.heading.classList.add("pw-victory");
    const next = this.nextButton();
    next.setAttribute("data-pw-keys", "");
    this.taskRow.append(next);
    next.focus({ preventScroll: true });
  }

  nextButton() {
    const { runner, trial } = this;
    const { won } = runner.referee.open();
    const count = runner.levels.length;
    const wins = runner.referee.lines.filter(
      (line) => line.trial === trial && line.outcome === "solved",
    );
    const completesTheGame = won.size === count && wins.length === 1;
    if (completesTheGame) return primary("Finish", () => runner.showLevels());
    if (trial === count) return primary("More puzzles", () => runner.showLevels());
    return primary("Next puzzle", () => runner.showLevel(trial + 1));
  }
}
