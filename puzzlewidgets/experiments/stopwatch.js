// A trial's clock. It starts when the board has been painted, and nothing but the end stops it.

export class Stopwatch {
  // `tick(seconds)` shows the time left, `expire()` ends the trial and `note(event)` logs an event.
  constructor(root, { tick, expire, note }) {
    Object.assign(this, { root, tick, expire, note, running: false, away: false, inView: true });
    this.closing = new AbortController();
  }

  // `origin` is when an interrupted trial was first painted, by performance.now().
  start(board, event, origin, deadline) {
    const painted = () => {
      if (this.closing.signal.aborted) return;
      this.origin = origin ?? performance.now();
      this.running = true;
      this.note(event);
      this.limit(deadline);
      this.watchSight();
    };
    // The board takes two frames to find its size, unseen. A frame's callbacks run just before it
    // is painted, and a task that they post runs just after.
    board.style.opacity = 0;
    const frame = () => new Promise(requestAnimationFrame);
    frame().then(frame).then(frame).then(() => {
      board.style.opacity = "";
      setTimeout(painted);
    });
  }

  ms() {
    return Math.round((performance.now() - this.origin) * 10) / 10;
  }

  late(ms) {
    return typeof this.deadline === "number" && ms >= this.deadline;
  }

  limit(deadline) {
    this.deadline = deadline;
    clearTimeout(this.timer);
    if (deadline === null || !this.running) return;
    const left = deadline - this.ms();
    this.tick(Math.max(0, Math.ceil(left / 1000)));
    if (left <= 0) this.expire();
    else this.timer = setTimeout(() => this.limit(deadline), left % 1000 || 1000);
  }

  // The board is also out of sight behind another of JupyterLab's tabs, or when scrolled away.
  watchSight() {
    const check = () => {
      const away = document.visibilityState === "hidden" || !this.inView;
      if (away !== this.away) this.note(away ? "hidden" : "visible");
      this.away = away;
    };
    const observer = new IntersectionObserver((changes) => {
      this.inView = changes.at(-1).isIntersecting;
      check();
    });
    const { signal } = this.closing;
    if (signal.aborted) return;
    observer.observe(this.root);
    signal.addEventListener("abort", () => observer.disconnect());
    document.addEventListener("visibilitychange", check, { signal });
  }

  close() {
    this.running = false;
    clearTimeout(this.timer);
    this.closing.abort();
  }
}
