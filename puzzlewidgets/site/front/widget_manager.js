// ipywidgets' own manager draws the widgets. This gives it the worker in place of a kernel.

const requireModules = (...names) =>
  new Promise((resolve, reject) => window.require(names, (...all) => resolve(all), reject));

function loadScript(name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(name, import.meta.url);
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${script.src} did not load.`));
    document.head.append(script);
  });
}

// Returns `hear`, which takes each message from app_host.py, and `show`, which draws a widget.
export async function connect(worker) {
  await loadScript("require.js");
  await loadScript("libembed-amd.js");
  window.require.config({ baseUrl: new URL(".", import.meta.url).href, waitSeconds: 0 });
  const modules = await requireModules("@jupyter-widgets/html-manager", "anywidget");
  const [{ HTMLManager }, anywidget] = modules;
  const manager = new HTMLManager({ loader: async () => anywidget });
  const comms = new Map();
  const unanswered = new Map(); // the callbacks of each request, by its id
  let requests = 0;

  function send(content, callbacks) {
    requests += 1;
    const id = String(requests);
    unanswered.set(id, callbacks);
    worker.postMessage(JSON.stringify({ id, content }));
    return id;
  }

  function hear(message) {
    const id = message.content?.comm_id;
    if (message.kind === "comm_open") {
      comms.set(id, new Comm(id, send));
      manager.handle_comm_open(comms.get(id), message);
    } else if (message.kind === "comm_msg") {
      comms.get(id).deliver("message", message);
    } else if (message.kind === "comm_close") {
      comms.get(id).deliver("close", message);
      comms.delete(id);
    } else if (message.kind === "idle") {
      const request = message.parent_header.msg_id;
      unanswered.get(request)?.iopub?.status?.({ content: { execution_state: "idle" } });
      unanswered.delete(request);
    }
  }

  async function show(id, element) {
    const view = await manager.create_view(await manager.get_model(id));
    await manager.display_view(view, element);
  }

  return { hear, show };
}

// One widget's line to Python, with the method names that ipywidgets expects.
class Comm {
  constructor(id, send) {
    this.comm_id = id;
    this.send = (data, callbacks) => send({ comm_id: id, data }, callbacks);
    this.handlers = {};
    this.waiting = []; // a model takes a moment to be made, and Python does not wait for it
  }

  deliver(event, message) {
    if (this.handlers.message) this.handlers[event](message);
    else this.waiting.push([event, message]);
  }

  on_close(handler) {
    this.handlers.close = handler;
  }

  on_msg(handler) {
    this.handlers.message = handler;
    queueMicrotask(() => {
      for (const [event, message] of this.waiting.splice(0)) this.deliver(event, message);
    });
  }

  close() {} // only Python closes the app's widgets
}
