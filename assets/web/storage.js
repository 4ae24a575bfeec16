// The browser's shelf: see docs/storage.md. Whatever these throw, the game tells the player.

const PREFIX = "fourfold/";
const LOG = `${PREFIX}games/`;

let lastTime = 0;

/** @returns {string} Different from every other, in this tab or another, and in order of time. */
function uniqueName() {
  lastTime = Math.max(lastTime + 1, Date.now());
  return `${lastTime}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

/**
 * @param {string} name
 * @returns {string | null}
 */
export function read(name) {
  return localStorage.getItem(PREFIX + name);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function write(name, text) {
  localStorage.setItem(PREFIX + name, text);
}

/**
 * @param {string} name
 * @returns {string}
 */
export function setAside(name) {
  const kept = `${name}.damaged-${uniqueName()}`;
  write(kept, read(name) ?? "");
  localStorage.removeItem(PREFIX + name);
  return PREFIX + kept;
}

/**
 * Each line has a key of its own, so two tabs cannot overwrite each other's.
 * @param {string} line
 */
export function append(line) {
  localStorage.setItem(LOG + uniqueName(), line);
}

/** @returns {string} */
export function readLog() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(LOG));
  return keys
    .sort()
    .map((key) => localStorage.getItem(key))
    .join("\n");
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) }).click();
}
