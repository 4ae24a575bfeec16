// The page's connection to a live game. It connects again and again, as src/wire.rs does.

import { report } from "./reports.js";
import { backOff } from "./retry.js";

/** Milliseconds that connecting may take, and after which a silent server has gone. */
const CONNECTING = 8000;
const SILENCE = 35_000;
/** A page that has been asleep may hold a connection that is dead. After this long it makes a new one. */
const DOUBT = 17_000;

let /** @type {string | undefined} */ url;
let /** @type {WebSocket | undefined} */ socket;
let /** @type {ReturnType<typeof setTimeout> | undefined} */ watchdog;
/** The game hands this over ahead of time, since a hidden tab runs no frames. */
let /** @type {string | undefined} */ greeting;
let failures = 0;
let lastHeard = 0;

/** @param {string | undefined} wanted */
export function dial(wanted) {
  [url, failures] = [wanted, 0];
  document.title = "Fourfold";
  open();
}

/** @param {string | undefined} text */
export function setGreeting(text) {
  greeting = text;
}

function greet() {
  if (greeting) send(greeting);
}

/** @param {string} text */
export function send(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

/** @param {import("./reports.js").Report} signal */
function tell(signal) {
  report({ signal: [url, signal] });
}

function open() {
  hangUp();
  if (!url) return;
  watchdog = setTimeout(fail, CONNECTING);
  try {
    socket = Object.assign(new WebSocket(url), { onopen: greet, onmessage: hear, onclose: fail });
  } catch {
    // A page on HTTPS may not connect without it.
    fail();
  }
}

function hangUp() {
  clearTimeout(watchdog);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
}

function fail() {
  hangUp();
  tell("closed");
  // After a restart, the server's visitors must not all come back at once.
  void backOff(failures++ - Math.random()).then(() => socket ?? open());
}

/** @param {MessageEvent<string>} event */
function hear({ data }) {
  clearTimeout(watchdog);
  [watchdog, lastHeard] = [setTimeout(fail, SILENCE), Date.now()];
  const { type, is_your_turn, has_guest } = JSON.parse(data);
  if (type !== "beat") tell({ heard: [data, lastHeard] });
  if (type !== "state") return;
  failures = 0;
  document.title = is_your_turn && has_guest ? "Your move · Fourfold" : "Fourfold";
}

function hurry() {
  if (!url || document.hidden || (socket && Date.now() - lastHeard < DOUBT)) return;
  if (socket) tell("closed");
  open();
}

addEventListener("online", hurry);
document.addEventListener("visibilitychange", hurry);
