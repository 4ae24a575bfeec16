// Runs the engine in a Web Worker, and replaces the worker to stop a search or to recover.

import { report } from "./reports.js";

/** Milliseconds before the first retry, and between the last ones. */
const FIRST_WAIT = 500;
const LONGEST_WAIT = 8000;
/** A stale search gets this long to end by itself, which is cheaper than a new worker. */
const GRACE = 10;

/** @typedef {{id: number, question: string, deliver: (answer: string) => void, finish: (value?: undefined) => void}} Job */

let /** @type {WebAssembly.Module | undefined} */ engine;
let /** @type {Uint8Array | undefined} */ book;
let /** @type {Worker | undefined} */ worker;
let /** @type {Job | undefined} */ job;
let lastAsked = 0;
let lastFinished = 0;

/**
 * @param {string} warning
 * @param {() => Promise<void>} start
 * @returns {{run: () => void, retry: () => void}} Each failure is told, and tried again later.
 */
function persistent(warning, start) {
  let failures = 0;
  const run = () => void start().catch(retry);
  const retry = () => {
    if (failures === 0) report({ warning });
    setTimeout(run, Math.min(FIRST_WAIT * 2 ** failures++, LONGEST_WAIT));
  };
  return { run, retry };
}

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function load(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

const engineLoader = persistent("The computer player failed to load. Fourfold is trying again.", async () => {
  engine ??= await WebAssembly.compile(await load("fourfold-worker_bg.wasm"));
  replaceWorker();
});

const bookLoader = persistent(
  "The opening book failed to load, so Perfect and the coach are slow early in a game. Fourfold is trying again.",
  async () => {
    book = new Uint8Array(await load("book.bin"));
    // A search that began without the book may take many seconds.
    if (job) replaceWorker();
    else worker?.postMessage({ book });
  },
);

function replaceWorker() {
  worker?.terminate();
  if (!engine) return;
  const own = (worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
  own.onerror = (event) => {
    event.preventDefault();
    own.terminate();
    if (worker === own) engineLoader.retry();
  };
  own.onmessage = ({ data }) => worker === own && receive(data);
  own.postMessage({ engine, book });
  if (job) own.postMessage({ id: job.id, question: job.question });
  lastFinished = job ? job.id - 1 : lastAsked;
}

/** @param {{id?: number, answer?: string, hasBadBook?: boolean}} message */
function receive({ id, answer, hasBadBook }) {
  if (hasBadBook) {
    book = undefined;
    bookLoader.retry();
  } else if (answer === undefined) {
    lastFinished = id ?? lastFinished;
    if (id === job?.id) endJob();
  } else if (id === job?.id) {
    job?.deliver(answer);
  }
}

function endJob() {
  job?.finish();
  job = undefined;
}

export function startThinker() {
  engineLoader.run();
  bookLoader.run();
}

/**
 * @param {string} question
 * @param {(answer: string) => void} deliver
 * @returns {Promise<void>}
 */
export function think(question, deliver) {
  return new Promise((finish) => {
    job = { id: ++lastAsked, question, deliver, finish };
    worker?.postMessage({ id: job.id, question });
  });
}

export function stopThinking() {
  const stale = job?.id ?? 0;
  endJob();
  setTimeout(() => lastFinished < stale && replaceWorker(), GRACE);
}
