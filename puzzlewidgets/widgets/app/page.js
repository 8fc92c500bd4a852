// On a page of its own, the app comes back by itself after its connection breaks.
import { element } from "../../web/dom.js";

const CHECK_MS = 1000;
const ANSWER_MS = 5000; // the longest wait for the server
const RECONNECTING = "Reconnecting… Your game is saved, and will come back by itself.";
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

// What the server says of the kernel: "alive", "gone", or "unreachable" if it says nothing.
async function askServer(kernel) {
  try {
    const url = `${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`;
    const reply = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(ANSWER_MS) });
    if (reply.ok) return "alive";
    return reply.status < 500 ? "gone" : "unreachable"; // a proxy answers 502 for a lost server
  } catch {
    return "unreachable";
  }
}

// Calls `showBreak` with whether the connection is broken. Returns a function that ends it.
function keepConnected(kernel, showBreak) {
  let ended = false; // the kernel has lost its widgets
  let unanswered = false; // the last message went to the kernel, so a break may have swallowed it
  let timer;

  const hearStatus = (_, status) => {
    ended ||= ENDINGS.includes(status);
  };
  const hearMessage = (_, { direction, msg }) => {
    if (direction === "recv" && kernel.connectionStatus === "connected") unanswered = false;
    if (direction === "send" && msg.header.msg_type === "comm_msg") unanswered = true;
  };
  const hearConnection = (_, status) => {
    ended ||= status !== "connected" && unanswered;
  };

  async function check() {
    const broken = ended || kernel.isDisposed || kernel.connectionStatus !== "connected";
    showBreak(broken);
    // A hidden page waits, since a reload starts a kernel that nobody would use.
    const answer = broken && !document.hidden ? await askServer(kernel) : "unreachable";
    if (answer === "gone" || (answer === "alive" && (ended || kernel.isDisposed))) {
      location.reload(); // the new kernel takes up what the browser has kept
      return;
    }
    if (answer === "alive" && kernel.connectionStatus !== "connected") {
      // Left to itself, Jupyter's client waits up to 30 s, in which the server may end the kernel.
      const attempt = kernel.reconnect().catch(() => {}); // a later check tries again
      await Promise.race([attempt, new Promise((resolve) => setTimeout(resolve, ANSWER_MS))]);
      showBreak(kernel.connectionStatus !== "connected");
    }
    timer = setTimeout(check, CHECK_MS);
  }

  kernel.statusChanged.connect(hearStatus);
  kernel.anyMessage.connect(hearMessage);
  kernel.connectionStatusChanged.connect(hearConnection);
  timer = setTimeout(check, CHECK_MS);
  return () => {
    clearTimeout(timer);
    kernel.statusChanged.disconnect(hearStatus);
    kernel.anyMessage.disconnect(hearMessage);
    kernel.connectionStatusChanged.disconnect(hearConnection);
  };
}

function render({ model, el }) {
  const kernel = model.widget_manager?.kernel;
  if (!document.body.dataset.voila || !kernel) return; // a notebook must not be reloaded
  const banner = element("div", "pw-widget pw-reconnecting", { role: "alert" }, RECONNECTING);
  banner.hidden = true;
  document.body.append(banner); // within Voila's scrolling pane, it would scroll away
  const stop = keepConnected(kernel, (broken) => {
    banner.hidden = !broken;
    const games = el.closest(".pw-app")?.querySelector(".widget-tab");
    if (games) games.inert = broken;
  });
  return () => {
    stop();
    banner.remove();
  };
}

export default { render };
