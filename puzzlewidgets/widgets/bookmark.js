import { keep, recall } from "../web/storage.js";

function render({ model }) {
  model.send({ kept: recall(model.get("name")) });
  model.on("change:value", () => keep(model.get("name"), model.get("value")));
}

export default { render };
