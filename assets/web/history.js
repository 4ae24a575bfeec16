// The browser's history holds an entry for each screen that lies on top of the game.

import { report } from "./reports.js";

let wantedDepth = 0;
let /** @type {string | null} */ wantedRoom = null;
/** Going back takes a while, and ends in the same event as the player's own Back. */
let isUnwinding = false;

/** @returns {number} */
function here() {
  return history.state?.depth ?? 0;
}

/**
 * A live game's room stays in the address, which is all that "Open in browser" passes on.
 * @param {number} depth
 * @param {string | null} room
 */
export function followPlace(depth, room) {
  wantedDepth = depth;
  wantedRoom = room;
  if (isUnwinding || isNewLink()) return;
  while (here() < depth) history.pushState({ depth: here() + 1 }, "");
  isUnwinding = here() > depth;
  const hash = room ? `#room=${room}` : "";
  if (isUnwinding) history.go(depth - here());
  else if (location.hash !== hash) history.replaceState({ depth }, "", address() + hash);
}

/** @returns {string} */
export function address() {
  return location.origin + location.pathname;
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
  const steps = isUnwinding ? 0 : Math.max(0, wantedDepth - here());
  isUnwinding = false;
  if (isNewLink()) {
    report({ open: takeLink() });
    followPlace(wantedDepth, wantedRoom);
  } else {
    report(...Array(steps).fill("back"));
    followPlace(wantedDepth - steps, steps > 0 ? null : wantedRoom);
  }
}

export function listenToHistory() {
  // A change of the hash fires this too.
  addEventListener("popstate", onTraversal);
}
