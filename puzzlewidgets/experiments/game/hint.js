// A page has no solver, so its hints come from the one solution that it stores for a level.

// Which move of `solution`, a list of names, comes next in `run`. It is -1 if the player has left
// that solution. `fresh` is an unplayed Run of the level, and `heldPiece` is in the player's hand.
export function nextStoredStep(run, fresh, solution, heldPiece) {
  if (run.anyOrder) return nextInAnyOrder(run, solution, heldPiece);
  return nextInOrder(run, fresh, solution);
}

function nextInAnyOrder(run, solution, heldPiece) {
  if (!run.placed.every((move) => solution.includes(move.name))) return -1;
  let choices = run.moves.filter((move) => solution.includes(move.name));
  const withHeldPiece = choices.filter((move) => move.piece === heldPiece);
  if (withHeldPiece.length) choices = withHeldPiece;
  const names = choices.map((move) => move.name);
  return solution.findIndex((name) => names.includes(name));
}

// Positions are compared, so it does not matter which moves led here, if enough are left.
function nextInOrder(run, fresh, solution) {
  const positions = []; // before each move of the solution
  for (const name of solution) {
    positions.push(fresh.text);
    fresh.act("move", name);
  }
  const step = positions.lastIndexOf(run.text); // a typed solution may pass a position twice
  const movesLeft = (run.limit ?? Infinity) - run.line.length;
  return solution.length - step <= movesLeft ? step : -1;
}
