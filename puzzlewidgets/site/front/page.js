// Says how far the start has come, and swaps the still puzzle for the app once that is drawn.
import { connect } from "./widget_manager.js";

const words = document.getElementById("words");
const bar = document.querySelector("progress");
const app = document.getElementById("app");
let failed = false;

// Without a share, the bar claims no amount.
function report(text, share) {
  if (failed) return;
  words.textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function fail(reason) {
  const cause = reason.trim().split("\n").at(-1); // of a traceback, only its last line
  report(`The games could not start. Check your connection, and reload the page. (${cause})`);
  failed = true;
  bar.hidden = true;
}

function boardAppears() {
  return new Promise((resolve) => {
    const look = () => (app.querySelector("[data-position]") ? resolve() : setTimeout(look, 20));
    look();
  });
}

async function hear(message, connecting) {
  if (message.kind === "download") {
    report(`Downloading Python: ${Math.floor(100 * message.share)}%`, message.share);
  } else if (message.kind === "downloaded") {
    report("Starting Python…");
  } else if (message.kind === "started") {
    report("Loading the games…");
  } else if (message.kind === "failed") {
    fail(message.reason);
  } else if (message.kind === "show") {
    await (await connecting).show(message.id, app);
    await boardAppears();
    document.getElementById("waiting").remove();
    app.classList.remove("unready");
    dispatchEvent(new Event("resize")); // so that the board fits its new place
  } else {
    (await connecting).hear(message);
  }
}

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const connecting = connect(worker);
connecting.catch((error) => fail(error.message));
worker.onerror = (event) => fail(event.message ?? "Its worker did not load.");
worker.onmessage = ({ data }) =>
  hear(JSON.parse(data), connecting).catch((error) => fail(error.message));
worker.postMessage(JSON.parse(document.getElementById("start").text));
report("Downloading Python: 0%", 0);
bar.hidden = false;
