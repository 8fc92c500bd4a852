import { button, element, watch } from "../../web/dom.js";

function render({ model, el }) {
  const root = element("div", "pw-widget pw-notice", { "aria-live": "polite" });
  el.append(root);
  const line = ([text, label, quiet]) =>
    element("div", quiet ? "pw-quiet" : "pw-remark", {}, text && element("span", "", {}, text), label && button(label, () => model.send({ button: label })));
  watch(model, ["lines"], () => root.replaceChildren(...model.get("lines").map(line)));
}

export default { render };
