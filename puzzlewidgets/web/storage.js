// The browser's own storage. Where it is turned off or full, nothing is kept and all else works.

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`puzzlewidgets.${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`puzzlewidgets.${name}`, JSON.stringify(value));
  } catch {}
}
