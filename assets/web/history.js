// The browser's history holds an entry for each screen that lies on top of the game.

import { report } from "./reports.js";

let wanted = 0;
/** Going back takes a while, and ends in the same event as the player's own Back. */
let isUnwinding = false;

/** @returns {number} */
function here() {
  return history.state?.depth ?? 0;
}

/** @param {number} depth */
export function followDepth(depth) {
  wanted = depth;
  if (isUnwinding) return;
  while (here() < wanted) history.pushState({ depth: here() + 1 }, "");
  isUnwinding = here() > wanted;
  if (isUnwinding) history.go(wanted - here());
}

/** @returns {string} */
export function address() {
  return location.origin + location.pathname;
}

/** The link then leaves the address bar, so that a reload does not undo later moves. */
function openLink() {
  if (location.hash.length > 1) {
    report({ open: location.hash });
    history.replaceState(null, "", address());
  }
}

function onTraversal() {
  const steps = isUnwinding || location.hash.length > 1 ? 0 : Math.max(0, wanted - here());
  isUnwinding = false;
  report(...Array(steps).fill("back"));
  if (location.hash.length <= 1) followDepth(wanted - steps);
}

export function listenToHistory() {
  addEventListener("popstate", onTraversal);
  addEventListener("hashchange", openLink);
  openLink();
}
