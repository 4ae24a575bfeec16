// All that the game calls in the page. src/app/web/host.rs declares the same functions.

import { listenToGamepads } from "./gamepads.js";
import { listenToControls } from "./gestures.js";
import { report, setWaker } from "./reports.js";
import { followSurroundings } from "./surroundings.js";
import { startThinker } from "./thinker.js";

export { announce, show } from "./mirror.js";
export { takeReports } from "./reports.js";
export { download, pickFile, takeFile } from "./files.js";
export { keepDamaged, markChangesRead, readChanges, readFormat1, removeFormat1, write } from "./storage.js";
export { stopThinking, think } from "./thinker.js";

/** @param {() => void} wake */
export function connect(wake) {
  setWaker(wake);
  followSurroundings();
  listenToControls();
  listenToGamepads();
  startThinker();
  addEventListener("hashchange", openLink);
  openLink();
}

/** The link then leaves the address bar, so that a reload does not undo later moves. */
function openLink() {
  if (location.hash.length > 1) {
    report({ open: location.hash });
    history.replaceState(null, "", address());
  }
}

/** @returns {string} */
export function address() {
  return location.origin + location.pathname;
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    report({ warning: `The browser did not allow copying. Here it is to type: ${text}` });
  }
}

export async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    report({ warning: "The browser did not allow full screen." });
  }
}
