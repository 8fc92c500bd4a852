// Notices a kernel or server that has stopped. It asks neither, so an idle page stays idle.

const STOPPED = "The kernel has stopped. Run the cell again, or reload the page, to go on.";
const CUT_OFF = "There is no connection to the server. It may have stopped.";
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

// Calls `report` with a sentence, or with "" once all is well again. Returns a function that ends it.
export function watchKernel(model, report) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return () => {}; // a front end that does not tell
  let [stopped, misses, said] = [false, 0, ""];
  const hear = (_, status) => (stopped ||= ENDINGS.includes(status));
  const timer = setInterval(() => {
    stopped ||= kernel.isDisposed;
    misses = kernel.connectionStatus === "connected" ? 0 : misses + 1;
    const trouble = stopped ? STOPPED : misses > 2 ? CUT_OFF : "";
    if (trouble !== said) report((said = trouble));
  }, 500);
  kernel.statusChanged.connect(hear);
  return () => {
    clearInterval(timer);
    kernel.statusChanged.disconnect(hear);
  };
}
