// Runs the engine in a Web Worker, and replaces the worker to stop a search or to recover.

import { report } from "./reports.js";
import { backOff } from "./retry.js";

/** A damaged book is then a failed download, and never interrupts a search. */
const BOOK_HASH = "@BOOK_HASH@";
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
 * @param {"engine" | "book"} part
 * @param {(cache: RequestCache) => Promise<void>} start
 * @returns {{run: () => void, retry: () => void, succeed: () => void}} A warning stands from a failure to a success.
 */
function persistent(part, start) {
  let failures = 0;
  const run = () => void start(failures > 0 ? "reload" : "default").catch(retry);
  const retry = () => {
    if (failures === 0) report({ notice: { missing: part } });
    void backOff(failures++).then(run);
  };
  const succeed = () => {
    if (failures > 0) report({ notice: { loaded: part } });
    failures = 0;
  };
  return { run, retry, succeed };
}

/**
 * @param {string} name
 * @param {RequestInit} options
 * @returns {Promise<ArrayBuffer>}
 */
async function load(name, options) {
  const response = await fetch(new URL(name, import.meta.url), options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

const engineLoader = persistent("engine", async (cache) => {
  engine ??= await WebAssembly.compile(await load("fourfold-worker_bg.wasm", { cache }));
  replaceWorker();
});

const bookLoader = persistent("book", async (cache) => {
  book = new Uint8Array(await load("book.bin", { cache, integrity: BOOK_HASH }));
  bookLoader.succeed();
  // A search that began without the book may take many seconds.
  if (job) replaceWorker();
  else worker?.postMessage({ book });
});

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

/** @param {{id?: number, answer?: string, isReady?: boolean}} message */
function receive({ id, answer, isReady }) {
  if (isReady) {
    engineLoader.succeed();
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
