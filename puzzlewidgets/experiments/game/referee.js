// A game's referee: an experiment's, with levels in any order, retries and hints.
// As there, `trial` is a puzzle's place in the page's list, from 1. log.py describes the log.
import { Referee } from "../referee.js";
import { nextStoredStep } from "./hint.js";

const ENDINGS = { retry: "retried", leave: "left" };

export class GameReferee extends Referee {
  // The words to show, the trials that have been won, and the one in play, if any.
  open() {
    // If storage is full, it holds less than this window does. So read it only when it changes.
    if (!this.task || this.isBehind()) this.task = super.open().task;
    const wins = this.lines.filter((line) => line.outcome === "solved");
    return {
      task: this.task,
      won: new Set(wins.map((line) => line.trial)),
      inPlay: this.unfinishedLine()?.trial,
      lastPlayed: this.lines.at(-1)?.trial,
    };
  }

  // Whether another window has written to the log since this one did.
  isBehind() {
    return this.store.read() !== this.stored;
  }

  newestLog() {
    if (this.isBehind()) return this.store.read() ?? this.log;
    return this.log;
  }

  // The log's last line, unless it ended an attempt.
  unfinishedLine() {
    const last = this.lines.at(-1);
    return last?.outcome ? undefined : last;
  }

  // Begin an attempt at a level, or go on with the unfinished one.
  look({ trial }) {
    const { inPlay } = this.open();
    if (inPlay && inPlay !== trial) this.end(inPlay, "leave", this.unfinishedLine().ms);
    const resumed = inPlay === trial;
    const lastVisit = this.lines.at(-1)?.visit ?? 0;
    this.visit = resumed ? lastVisit : lastVisit + 1;
    this.run = this.begin(this.puzzles[trial]);
    this.outcome = null;
    for (const line of this.lines) {
      if (line.visit === this.visit) this.run.act(line.event, line.move);
    }
    return { ...this.view(trial), resumed };
  }

  act(request) {
    if (this.isBehind()) throw new Error("This game was continued in another window.");
    const { trial, event, ms, piece } = request;
    if (this.outcome) return this.view(trial);
    if (event === "hint" && this.page.answers) return this.hint(trial, ms, piece);
    if (!(event in ENDINGS)) return super.act(request);
    this.end(trial, event, ms);
    return this.view(trial);
  }

  end(trial, event, ms) {
    this.visit = this.lines.at(-1).visit;
    this.outcome = ENDINGS[event];
    this.write({ ...this.stamp(trial), event, ms, outcome: this.outcome });
  }

  // A view with the next stored move marked, and its description as `hint`. Or else `noHint`.
  hint(trial, ms, heldPiece) {
    const puzzle = this.puzzles[trial];
    if (!puzzle.solution.length) return { ...this.view(trial), noHint: "no solution" };
    const names = puzzle.solution.map(([name]) => name);
    const step = nextStoredStep(this.run, this.begin(puzzle), names, heldPiece);
    if (step < 0) return { ...this.view(trial), noHint: "off the solution" };

    const [name, captions] = puzzle.solution[step];
    const move = this.run.moves.find((each) => each.name === name);
    const last = this.lines.at(-1);
    const isRepeat = last.event === "hint" && last.move === name;
    if (!isRepeat) this.write({ ...this.stamp(trial), event: "hint", ms, move: name });
    const marks = move.spots.map((spot) => [...spot, "hint", ""]);
    const frame = { ...this.run.still(), marks };
    return { ...this.view(trial, [frame]), hint: captions[0] || name };
  }

  stamp(trial) {
    const { chapter, number } = this.header.trials[trial - 1];
    return { ...super.stamp(trial), chapter, number, visit: this.visit };
  }
}
