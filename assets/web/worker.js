// The Web Worker: hands questions to the engine of src/worker.rs.

import { Engine, initSync } from "./fourfold-worker.js";

let /** @type {Engine} */ solver;

/** @param {MessageEvent<{engine?: WebAssembly.Module, book?: Uint8Array, id?: number, question?: string}>} event */
onmessage = ({ data: { engine, book, id, question } }) => {
  if (engine) {
    initSync({ module: engine });
    solver = new Engine();
    postMessage({ isReady: true });
  }
  if (book) solver.setBook(book);
  if (question) {
    solver.think(question, (/** @type {string} */ answer) => postMessage({ id, answer }));
    postMessage({ id });
  }
};
