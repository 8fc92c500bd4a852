// anywidget gives a widget's script two seconds to load, which a busy page can miss. The widget is
// then drawn as usual, but anywidget drops every message from the kernel for good.

// The widget, or the function that makes one, made to recover from such a late start.
export function recovering(widget) {
  if (typeof widget === "function") return async () => recovering(await widget());
  return {
    ...widget,
    initialize(context) {
      recover(context.model); // not awaited, since it waits for `initialize` to end
      return widget.initialize?.(context);
    },
  };
}

async function recover(proxy) {
  // Scripts get a proxy of the model. Setting a trait to its own value returns the model itself.
  const model = proxy.set("_anywidget_id", proxy.get("_anywidget_id"));
  if (!model?.comm) return; // an exported page, or a front end that is not built on ipywidgets
  try {
    await model._handle_comm_msg({ content: { data: {} } });
  } catch {
    // Pass messages straight to ipywidgets' own handler, and ask for what was dropped.
    const plainModel = Object.getPrototypeOf(model.constructor.prototype);
    model.comm.on_msg((message) => plainModel._handle_comm_msg.call(model, message));
    model.comm.send({ method: "request_state" });
  }
}
