// A saved page: who is playing, where their progress is kept, and how the log gets out.
import { button, element } from "../web/dom.js";
import { downloadOffer } from "./download.js";
import { Referee } from "./referee.js";
import { Run } from "./run.js";
import { paragraph, primary, Runner } from "./runner.js";
import { Stepper } from "../web/stepper.js";

// A private window or a sandboxed frame may have no storage, and a disk may be full.
export function shelf(key, onFailure = () => {}) {
  const attempt = (use) => {
    try {
      return use(localStorage);
    } catch {
      onFailure();
      return null;
    }
  };
  return { read: () => attempt((s) => s.getItem(key)), write: (text) => attempt((s) => s.setItem(key, text)) };
}

// A puzzle of the page, ready to play. What puzzles have in common is stored once, in `shared`.
export function begin(page, rules, { trial, data }) {
  const own = Object.fromEntries(Object.entries(data).map(([name, index]) => [name, page.shared[index]]));
  return new Run(rules(trial.puzzle, own), { limit: trial.max_moves, anyOrder: page.any_order });
}

function stepperFor(run, solution) {
  const film = [{ ...run.still(), move: 0, caption: solution.length ? "The start." : "No solution was found." }];
  solution.forEach(([name, captions], i) => {
    film.push(...run.act("move", name).map((frame, k) => ({ ...frame, move: i + 1, caption: captions[k] ?? "" })));
  });
  const stepper = new Stepper();
  stepper.load(film);
  return stepper;
}

export function main(page, rules) {
  const { title } = page.options;
  const key = `puzzlewidgets ${page.task}${page.answers ? " answers" : ""}`;
  const framed = window.parent !== window;
  const given = page.participant ?? new URLSearchParams(location.search).get("participant")?.trim();
  const lastGuest = shelf(key);
  const start = (puzzle) => begin(page, rules, puzzle);
  let otherwise = askName; // for someone who is not the named participant

  const runner = new Runner(null, {
    solution(trial) {
      const puzzle = runner.referee.puzzles[trial];
      return page.answers ? stepperFor(start(puzzle), puzzle.solution) : null;
    },
    someoneElse() {
      if (!given) return otherwise();
      const advice = `This page is set up for ${given}. Ask for a link or a file of your own.`;
      runner.say("refused", title, paragraph(advice), button("Ask me again", () => runner.open(true)));
    },
    trialEnded: (done) => post("puzzlewidgets progress", { done, trials: page.puzzles.length }),
    pausing() {
      const words = element("span", "", {}, "Stopping early? Keep your log so far.");
      return [downloadOffer(runner.referee, button, { before: [words] })];
    },
    ending() {
      post("puzzlewidgets log");
      const solved = runner.referee.lines.filter((line) => line.outcome === "solved").length;
      const after = given ? [] : [button("Start again under another name", askName)];
      return [
        paragraph(`You solved ${solved} of ${page.puzzles.length}. If you were asked for your log, download it and send it.`),
        downloadOffer(runner.referee, primary, { after }),
      ];
    },
  });

  function post(type, details = {}) {
    const { participant, log } = runner.referee;
    if (framed) window.parent.postMessage({ type, participant, log, ...details }, "*");
  }

  function refereeFor(participant) {
    const warn = () => runner.notice.replaceChildren("This browser cannot keep your progress. Do not reload or close the page.");
    return new Referee(page, participant, start, shelf(`${key}: ${participant}`, warn));
  }

  function enter(participant, doubtful = false) {
    history.replaceState({ [key]: participant }, ""); // which a reload keeps, and a new visit does not
    runner.referee = refereeFor(participant);
    runner.open(doubtful);
  }

  // Nobody joins saved progress unawares, not even of a finished task.
  function confirm(participant, ifSomeoneElse) {
    const { done, interruption } = refereeFor(participant).open();
    otherwise = ifSomeoneElse;
    enter(participant, done > 0 || Boolean(interruption));
  }

  function newGuest() {
    const name = `guest-${Math.random().toString(36).slice(2, 8)}`;
    lastGuest.write(name);
    otherwise = askName;
    enter(name);
  }

  function askName() {
    history.replaceState(null, "");
    const input = element("input", "", { type: "text", maxlength: 100, autocomplete: "off", autocapitalize: "off" });
    const submit = () => {
      const [name, guest] = [input.value.trim(), lastGuest.read()];
      if (name) confirm(name, askName);
      else if (guest) confirm(guest, newGuest);
      else newGuest();
    };
    input.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), submit()));
    const label = element("label", "", {}, "Your name or code, if you were given one", input);
    runner.say("name", title, label, primary("Continue", submit));
  }

  document.body.replaceChildren(runner.root);
  const known = history.state?.[key];
  if (given) enter(given);
  else if (!known) askName();
  else if (framed) enter(known, true); // its parent may have started afresh for someone else
  else enter(known, refereeFor(known).open().done < page.puzzles.length);
}
