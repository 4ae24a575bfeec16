// The browser's shelf: see docs/storage.md. Whatever these throw, the game tells the player.

import { report } from "./reports.js";

const PREFIX = "fourfold/";
/** Format 3 has kept format 2's keys, so that a tab of either sees what the other writes. */
const ENTRIES = `${PREFIX}2/`;
const OLD_LOG = `${PREFIX}games/`;

/** Each entry as this tab last read or wrote it. */
const /** @type {Map<string, string | null>} */ known = new Map();
/** What other tabs may have changed since. Until the first read, that is everything. */
let /** @type {Set<string> | undefined} */ touched;
let /** @type {[string, string | null][]} */ unread = [];
let hasAskedToPersist = false;

window.addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(ENTRIES)) return;
  touched?.add(key.slice(ENTRIES.length));
  report("stored");
});

// A page that the browser had shelved heard nothing meanwhile.
window.addEventListener("pageshow", ({ persisted }) => persisted && readAfresh());
document.addEventListener("resume", readAfresh);

function readAfresh() {
  touched = undefined;
  report("stored");
}

/**
 * @param {string} prefix
 * @returns {string[]}
 */
function keysUnder(prefix) {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
}

/**
 * @param {string[]} wanted Keys about to be written. Word of another tab's change may still be on its way.
 * @returns {(string | null)[]}
 */
export function readChanges(wanted) {
  const all = () => [...known.keys(), ...keysUnder(ENTRIES).map((key) => key.slice(ENTRIES.length))];
  unread = [...new Set([...(touched ?? all()), ...wanted])]
    .map((key) => /** @type {[string, string | null]} */ ([key, localStorage.getItem(ENTRIES + key)]))
    .filter(([key, text]) => text !== (known.get(key) ?? null));
  return unread.flat();
}

export function markChangesRead() {
  for (const [key, text] of unread.splice(0)) known.set(key, text);
  touched = new Set();
}

/**
 * @param {string} key
 * @param {string | undefined} text
 */
export function write(key, text) {
  if (text === undefined) localStorage.removeItem(ENTRIES + key);
  else localStorage.setItem(ENTRIES + key, text);
  known.set(key, text ?? null);
  // Safari clears a site after a week away. Firefox asks the player, so this waits for a finished game or a live seat.
  if (!hasAskedToPersist && /"ended"|"you":"/.test(text ?? "")) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
export function keepDamaged(text) {
  const key = `${PREFIX}damaged-${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  localStorage.setItem(key, text);
  return key;
}

/**
 * Each line of format 1's log had a key of its own, in order of time.
 * @param {string} name
 * @returns {string[]}
 */
function oldKeys(name) {
  return name === "games.jsonl" ? keysUnder(OLD_LOG).sort() : [PREFIX + name];
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function readFormat1(name) {
  const texts = oldKeys(name).flatMap((key) => localStorage.getItem(key) ?? []);
  return texts.length > 0 ? texts.join("\n") : undefined;
}

/** @param {string} name */
export function removeFormat1(name) {
  for (const key of oldKeys(name)) localStorage.removeItem(key);
}
