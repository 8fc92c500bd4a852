// Runs an experiment's screens and clocks, in the notebook and on a saved page.
// A referee judges and logs: open(), look({trial}) and act({trial, event, ms, ...}) as in referee.py.
import { button, element, forThisScreen, setText } from "../web/dom.js";
import { sameSpot } from "../web/piece.js";
import { Surface } from "../web/play_area.js";
import { Stopwatch } from "./stopwatch.js";

const OUTCOMES = { solved: "Solved.", "gave up": "You gave up.", timeout: "Time is up." };
const LAST_LOOK_MS = 1800; // the last board stays this long before the end screen

export const paragraph = (text, className = "") => element("p", className, {}, text);

export function primary(label, onClick) {
  const made = button(label, onClick);
  made.classList.add("pw-primary");
  return made;
}

// Why a gesture was refused, as far as the board on screen tells.
function refusal({ piece, spots }, { tray, cells }) {
  if (piece) return "That piece does not fit there.";
  if (tray.length) return "Pick a piece from the tray first.";
  const [from, to] = spots.map((spot) => cells.find((cell) => sameSpot(cell.slice(1), spot)));
  if (from && to && from[3] === to[3]) return "Swapping two blocks of the same color would change nothing.";
  return "The rules do not allow that move.";
}

export class Runner {
  // The host gives `someoneElse()`, for a person who is not the named one. It may give `begin()`,
  // called as trials start, `trialEnded(trial)`, `pausing()` and `ending()`, for what is offered
  // between trials and at the end, and `solution(trial)`, for a stepper.
  constructor(referee, host = {}) {
    Object.assign(this, { referee, host });
    this.notice = element("div", "pw-notice", { role: "alert" });
    this.body = element("div", "pw-screen");
    this.root = element("div", "pw-widget pw-runner pw-fit", {}, this.notice, this.body);
  }

  // Replace the screen. Whatever was waiting on the one before finds `screen` changed, and stops.
  show(name, ...parts) {
    this.close();
    this.root.dataset.screen = name;
    this.body.replaceChildren(...parts);
    return this.screen;
  }

  close() {
    for (const part of this.parts ?? []) part.close();
    this.parts = [];
    this.screen = {};
    this.note = () => {}; // during a trial, this logs an interruption
  }

  // A screen of words and controls, with the keys on its main control.
  say(name, heading, ...parts) {
    this.show(name, element("h2", "", {}, heading), ...parts);
    const main = this.body.querySelector("input, .pw-primary");
    main?.setAttribute("data-pw-keys", "");
    main?.focus({ preventScroll: true });
  }

  // The referee's answer, or nothing if the screen has changed or the referee has failed.
  async ask(what, details = {}) {
    const { screen } = this;
    try {
      const answer = await this.referee[what](details);
      return screen === this.screen ? answer : null;
    } catch (error) {
      if (screen !== this.screen) return null;
      this.say("halted", "Paused", paragraph(error.message), primary("Continue in this window", () => this.open()));
      return null;
    }
  }

  // `doubtful` says that the host cannot tell whether the named participant is the one here.
  async open(doubtful = false) {
    const state = await this.ask("open");
    if (!state) return;
    const { participant, task, done, interruption, seen } = state;
    Object.assign(this, { participant, task });
    const origin = interruption && performance.now() - interruption.ms;
    const finished = done === task.trials.length;
    const begun = done > 0 || interruption;
    const goOn = () => {
      if (finished) this.end();
      else if (begun) this.trial(done + 1, interruption?.event, origin);
      else this.introduce();
    };
    if (doubtful || (!finished && (begun || seen))) this.confirm(done, interruption, goOn);
    else goOn();
  }

  // Whoever comes back to an experiment may be the next person. Nothing is logged until they answer.
  confirm(done, interruption, goOn) {
    const { task, host } = this;
    let progress = `${done} of ${task.trials.length} puzzles are done.`;
    if (interruption?.event === "reloaded") {
      host.begin?.();
      if (task.trial_seconds) progress += " The clock is running.";
    } else if (done > 0 && done < task.trials.length) {
      progress += " The next one starts as soon as you continue.";
    }
    const choices = [primary("That is me: continue", goOn), button("I am someone else", () => host.someoneElse())];
    const question = element("p", "pw-participant", { tabindex: -1 }, "Are you ", this.name(), "?");
    const offers = done < task.trials.length && (done > 0 || interruption) ? (host.pausing?.() ?? []) : [];
    const parts = [question, paragraph(progress), element("div", "pw-choice", {}, ...choices), ...offers];
    this.show("confirm", element("h2", "", {}, task.title), ...parts);
    question.focus({ preventScroll: true }); // not the button, or a key meant for the board would answer
  }

  name() {
    return element("bdi", "", {}, this.participant);
  }

  nameLine() {
    return element("p", "pw-participant", {}, "Participant: ", this.name());
  }

  async introduce() {
    const { title, instructions, how, practice, trials, trial_seconds: seconds, undo } = this.task;
    const terms = [
      trials.length > 1 ? `There are ${trials.length} puzzles.` : "There is one puzzle.",
      seconds ? `You have ${seconds} seconds for ${trials.length > 1 ? "each" : "it"}.` : "There is no time limit.",
      undo ? "You can undo moves." : "Moves cannot be undone.",
    ];
    const words = [instructions ?? trials[0].rules, forThisScreen(how), terms.join(" ")].map((text) => paragraph(text));
    const start = primary("Start", () => this.trial(1));
    const text = element("div", "", {}, element("h2", "", {}, title), this.nameLine(), ...words, start);
    const columns = element("div", "pw-introduction", {}, text);
    this.show("introduction", columns);
    if (!practice) return;
    const look = () => this.ask("look", { trial: 0 });
    const surface = this.surface(async (request) => {
      const view = await (request.event === "restart" ? look() : this.ask("act", { trial: 0, ms: 0, ...request }));
      if (view) draw(view, request);
    });
    const draw = (view, request) => {
      const solved = view.outcome ? "Solved. Press Start when you are ready." : "";
      surface.show(this.state(0, view, request, { counter: "Practice, which does not count", note: solved }));
    };
    const view = await look();
    if (!view) return;
    columns.append(surface.root);
    draw(view);
  }

  surface(request) {
    const surface = new Surface(({ action, spots, piece }) => request({ event: action, spots, piece }));
    this.parts.push(surface);
    return surface;
  }

  // What a Surface shows. The words are made here, so that both referees set the very same task.
  state(trial, view, request, { note = "", ...words }) {
    const back = this.task.undo || trial === 0;
    const buttons = [];
    if (this.task.undo) buttons.push(["undo", "Undo", view.undoable && !view.outcome]);
    if (back) buttons.push(["restart", "Restart", view.undoable && !(trial && view.outcome)]);
    if (!view.outcome && view.stuck) note = `No moves are left. ${back ? "Restart to try another way." : "Press Give up to end this puzzle."}`;
    else if (!view.outcome && view.refused && request?.event === "gesture") note = refusal(request, view.frames[0]);
    const frames = view.frames.map((frame) => ({ ...frame, caption: note }));
    const [legal, movable] = [view.outcome ? [] : view.legal, this.task.undo && !view.outcome ? view.movable : []];
    return { puzzle: trial + 1, mode: view.mode, frames, legal, movable, buttons, ...words };
  }

  // Show a trial. One that was interrupted comes with that event, and its clock's origin.
  async trial(trial, interruption, origin) {
    this.host.begin?.();
    const { trials, instructions } = this.task;
    const [place, clock, choices] = ["pw-place", "pw-clock", "pw-choice"].map((name) => element("div", name));
    place.setAttribute("aria-live", "polite");
    clock.setAttribute("role", "timer");
    this.show("trial", element("div", "pw-bar", {}, place, clock, choices));
    let view = await this.ask("look", { trial });
    if (!view) return;

    const send = async (request) => {
      if (!watch.running) return;
      const ms = watch.ms();
      if (watch.late(ms) && !request.passive) request = { event: "timeout" };
      if (request.event === "timeout") watch.close();
      const { passive, ...details } = request;
      const answer = await this.ask("act", { trial, ms, ...details });
      if (!answer || view.outcome) return;
      view = answer;
      watch.limit(view.deadline);
      if (!passive) draw(request);
      if (view.outcome) finish();
    };
    const surface = this.surface((request) => {
      playOn();
      send(request);
    });
    const watch = new Stopwatch(this.root, {
      tick: (seconds) => setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`),
      expire: () => send({ event: "timeout" }),
      note: (event) => send({ event, passive: true }),
    });
    this.parts.push(watch);
    this.note = watch.note;

    const offer = (text, ...buttons) => {
      setText(place, text);
      choices.replaceChildren(...buttons);
    };
    // The answer that ends the trial is not where Give up was, so a double click does nothing.
    const playing = () => offer(`Puzzle ${trial} of ${trials.length}`, button("Give up", doubt));
    const keepTrying = button("Keep trying", playing);
    const doubt = () => offer("Give up?", button("Yes, give up", () => send({ event: "give up" })), keepTrying);
    // Going back to the board answers that question too.
    const playOn = () => keepTrying.isConnected && playing();
    surface.root.addEventListener("pointerdown", playOn);
    const draw = (request) => {
      const { text, rules } = trials[trial - 1];
      const counter = `Moves: ${view.used}${view.limit === null ? "" : ` of ${view.limit}`}`;
      const reminder = instructions === null ? rules : "";
      surface.show(this.state(trial, view, request, { counter, rules: reminder }));
      setText(heading, text);
    };
    const finish = () => {
      watch.close();
      setText(clock, "");
      const last = trial === trials.length;
      this.host.trialEnded?.(trial);
      if (!last) this.body.append(...(this.host.pausing?.() ?? []));
      const next = primary(last ? "Finish" : "Next puzzle", () => (last ? this.end() : this.trial(trial + 1)));
      const stepper = this.host.solution?.(trial);
      if (stepper) this.parts.push(stepper);
      const reveal = button("Show solution", () => {
        surface.root.replaceWith(stepper.root);
        reveal.remove();
        next.removeAttribute("data-pw-keys");
      });
      if (last && !stepper) {
        const timer = setTimeout(() => this.end(), LAST_LOOK_MS);
        this.parts.push({ close: () => clearTimeout(timer) });
        return offer(OUTCOMES[view.outcome]);
      }
      offer(OUTCOMES[view.outcome], ...(stepper ? [reveal] : []), next);
      next.setAttribute("data-pw-keys", "");
      next.focus({ preventScroll: true });
    };

    const heading = paragraph("", "pw-task");
    this.body.append(heading, surface.root);
    playing();
    draw();
    surface.root.querySelector("[role=grid]").focus({ preventScroll: true });
    watch.start(surface.root, interruption ?? "shown", origin, interruption === "resumed" ? null : view.deadline);
  }

  end() {
    const { closing, link } = this.task;
    const parts = [this.nameLine(), paragraph("That was the last puzzle."), ...(this.host.ending?.() ?? [])];
    if (closing) parts.push(paragraph(closing, "pw-closing"));
    if (link) {
      const href = link.replaceAll("{participant}", encodeURIComponent(this.participant));
      // It shows its address, which can be copied where a frame lets no link open.
      parts.push(element("p", "pw-closing", {}, element("a", "", { href, target: "_blank", rel: "noopener" }, href)));
    }
    this.say("end", "Thank you", ...parts);
  }
}
