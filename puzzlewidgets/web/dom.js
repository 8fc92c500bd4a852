// Small helpers for building elements. Text always goes in as text, never as markup.

export function element(tag, className = "", attributes = {}, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(label, onClick, title = "") {
  const made = element("button", "pw-button", { type: "button" }, label);
  if (title) made.title = title;
  made.addEventListener("click", onClick);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const onTouchScreen = () => matchMedia("(pointer: coarse)").matches;

// Of advice in two wordings, `{mouse, touch}`, the one that suits this screen.
export const forThisScreen = (advice) => (onTouchScreen() ? advice.touch : advice.mouse);

// A button's tooltip, which names its key where there is likely to be a keyboard.
export const withKey = (label, key) => (onTouchScreen() ? label : `${label} (${key})`);

// Calls `update` now and whenever one of the traits changes.
export function watch(model, names, update) {
  for (const name of names) model.on(`change:${name}`, update);
  update();
}

export const runsCell = ({ key, shiftKey }) => key === "Enter" && shiftKey;

// `handle` returns false for a key that it leaves to the browser.
export function onKeys(root, handle) {
  root.addEventListener("keydown", (event) => {
    if (event.altKey || runsCell(event) || handle(event) === false) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

export function outermost(node, selector) {
  const found = node?.closest(selector);
  return found && (outermost(found.parentElement, selector) ?? found);
}
