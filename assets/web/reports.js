// What the page has to tell the game. src/app/web/mod.rs reads these as `Report`s.

/** @typedef {string | Record<string, unknown>} Report */

/** @type {Report[]} */
const waiting = [];
let askForFrame = () => {};

/** @param {() => void} callback */
export function setWaker(callback) {
  askForFrame = callback;
}

/** The game hears nothing more from the page. */
export function disconnect() {
  askForFrame = () => void waiting.splice(0);
}

export function wake() {
  askForFrame();
}

/** @param {Report[]} reports */
export function report(...reports) {
  waiting.push(...reports);
  wake();
}

/** @returns {string} */
export function takeReports() {
  // Rust's strings cannot hold half of a surrogate pair.
  return JSON.stringify(waiting.splice(0), (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}
