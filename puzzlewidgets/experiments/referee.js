// A saved page's referee. It answers as referee.py does, and keeps the same log in the browser.

const PLAYS = ["move", "lift", "undo", "restart"];
const ENDINGS = { "give up": "gave up", timeout: "timeout" };
const EVENTS = [...PLAYS, ...Object.keys(ENDINGS), "shown", "hidden", "visible", "reloaded"];

// In ASCII, as Python writes it, so that no mail program or survey tool can garble a log.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const written = (line) => `${JSON.stringify(line).replace(/[^ -~]/g, escaped)}\n`;

// As _scrambled in protocol.py.
export function scrambled(text) {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ character.codePointAt(0), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}

export class Referee {
  // `begin(puzzle)` makes a Run. `store` has read() and write(text) for this participant's log.
  constructor(page, participant, begin, store) {
    const { options, puzzles } = page;
    const key = (index) => (options.shuffle ? scrambled(`${index}:${options.seed}:${participant}`) : index);
    const order = [...puzzles.keys()].sort((a, b) => key(a) - key(b));
    Object.assign(this, { page, participant, begin, store, order, log: "" });
    this.puzzles = [page.practice, ...order.map((index) => puzzles[index])];
    this.deadline = options.trial_seconds && options.trial_seconds * 1000;
  }

  open() {
    const { page, participant, order } = this;
    const trials = order.map((index) => page.puzzles[index].trial);
    const header = { ...page.format, participant, source: "page", task: page.task, ...page.options, trials };
    this.stored = this.store.read();
    this.log = this.stored ?? (this.log || written(header));
    // Events repeat the ids of the log's own header, which an earlier release may have written.
    [this.header, ...this.lines] = this.log.trim().split("\n").map((line) => JSON.parse(line));
    const done = this.lines.filter((line) => line.outcome).length;
    const [shown, last] = [this.lines.find((line) => line.trial === done + 1), this.lines.at(-1)];
    const ms = shown && Math.max(last.ms, Date.now() - Date.parse(shown.time) + shown.ms);
    const task = { ...page.options, ...page.words, trials: order.map((index) => page.words.trials[index]) };
    return { participant, task, done, interruption: shown ? { event: "reloaded", ms } : null };
  }

  look({ trial }) {
    this.run = this.begin(this.puzzles[trial]);
    this.outcome = null;
    for (const line of this.lines) if (line.trial === trial) this.run.act(line.event, line.move);
    return this.view(trial);
  }

  act({ trial, event, ms, ...gesture }) {
    if (trial && this.store.read() !== this.stored) throw new Error("This task was continued in another window.");
    const { run } = this;
    const refusal = () => ({ ...this.view(trial), refused: true });
    let move, frames;
    if (event === "gesture") [event, move] = run.read(gesture);
    // A board also asks for what no trial has, such as a hint. In a log, that would not replay.
    if (this.outcome || !EVENTS.includes(event)) return refusal();
    if (PLAYS.includes(event)) {
      const allowed = event === "move" || this.page.options.undo;
      if (!(frames = allowed && run.act(event, move))) return refusal();
    }
    this.outcome = run.solved ? "solved" : ENDINGS[event];
    if (trial) {
      this.write({ ...this.stamp(trial), event, ms, move, position: frames && run.text, outcome: this.outcome });
    }
    return this.view(trial, frames);
  }

  stamp(trial) {
    const { id, puzzle } = this.header.trials[trial - 1];
    return { participant: this.participant, time: new Date().toISOString(), trial, id, puzzle };
  }

  write(line) {
    this.lines.push(line);
    this.store.write((this.log += written(line)));
    this.stored = this.store.read();
  }

  view(trial, frames = [this.run.still()]) {
    const { moves, placed, line, limit, past } = this.run;
    return {
      mode: this.puzzles[trial].mode,
      frames,
      legal: moves.filter((move) => move.piece),
      movable: placed,
      used: line.length,
      limit,
      undoable: past.length > 1,
      stuck: line.length === limit || !moves.length,
      deadline: trial ? this.deadline : null,
      outcome: this.outcome ?? null,
    };
  }
}
