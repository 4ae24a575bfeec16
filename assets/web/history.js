// The browser's history holds an entry for each way back, and what a reload of this tab returns to.
import { report } from "./reports.js";

/** @typedef {{depth: number, room: string | null, game: string | null}} Place */

let /** @type {Place} */ wanted = { depth: 0, room: null, game: null };
/** Going back takes a while, and ends in the same event as the player's own Back. */
let isUnwinding = false;

/** @returns {number} */
function here() {
  return history.state?.depth ?? 0;
}

/**
 * A live game's room stays in the address, which is all that "Open in browser" passes on.
 * @param {Place} place
 */
export function followPlace(place) {
  const { depth, room, game } = place;
  wanted = place;
  if (isUnwinding || isNewLink()) return;
  while (here() < depth) history.pushState({ depth: here() + 1 }, "");
  isUnwinding = here() > depth;
  const hash = room ? `#room=${room}` : "";
  if (isUnwinding) {
    history.go(depth - here());
  } else if (location.hash !== hash || history.state?.game !== game) {
    history.replaceState({ depth, game }, "", address() + hash);
  }
}

/** @returns {string} */
export function address() {
  return location.origin + location.pathname;
}

/** @returns {string | undefined} */
export function ownGame() {
  return history.state?.game ?? undefined;
}

/** Each entry of the page's own has a state. */
function isNewLink() {
  return history.state === null && location.hash.length > 1;
}

/**
 * The link then leaves the address bar, so that a reload does not undo later moves.
 * @returns {string | undefined}
 */
export function takeLink() {
  const link = location.hash;
  history.replaceState({ depth: here() }, "", address());
  return link.length > 1 ? link : undefined;
}

function onTraversal() {
  const steps = isUnwinding ? 0 : Math.max(0, wanted.depth - here());
  isUnwinding = false;
  if (isNewLink()) {
    report({ open: takeLink() });
    followPlace(wanted);
  } else {
    report(...Array(steps).fill("back"));
    followPlace({ ...wanted, depth: wanted.depth - steps, room: steps > 0 ? null : wanted.room });
  }
}

export function listenToHistory() {
  // A change of the hash fires this too.
  addEventListener("popstate", onTraversal);
}
