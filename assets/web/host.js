// All that the game calls in the page. src/app/web/host.rs declares the same functions.

import { listenToGamepads } from "./gamepads.js";
import { listenToHistory } from "./history.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";
import { report, setWaker } from "./reports.js";
import { followSurroundings } from "./surroundings.js";
import { startThinker } from "./thinker.js";

export { address, ownGame, takeLink } from "./history.js";
export { announce, show } from "./mirror.js";
export { takeReports } from "./reports.js";
export { closeSocket, listenToNetwork, openSocket, sendOnSocket, setTimer } from "./socket.js";
export { setCall } from "./calling.js";
export { download, pickFile, takeFile } from "./files.js";
export { keepDamaged, markChangesRead, readChanges, readFormat1, removeFormat1, write } from "./storage.js";
export { stopThinking, think } from "./thinker.js";

/**
 * @param {() => void} wake
 * @param {string} bindings
 */
export function connect(wake, bindings) {
  setWaker(wake);
  followSurroundings();
  listenToPointers();
  listenToKeys(JSON.parse(bindings));
  listenToGamepads();
  listenToHistory();
  startThinker();
}

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    report({ notice: "copied" });
  } catch {
    report({ notice: { "not-copied": text } });
  }
}

/**
 * A desktop's share sheet seldom has the chat that people use, so there the link is copied.
 * @param {string} url
 */
export async function share(url) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(url);
  try {
    await navigator.share({ url });
    report({ notice: "shared" });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") await copy(url);
  }
}

export async function toggleFullScreen() {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    report({ notice: "no-full-screen" });
  }
}
