// Loads the game behind a progress bar, or says why it cannot.

import { element } from "./elements.js";
import { textureLimit } from "./surroundings.js";

/** @param {string} reason */
function fail(reason) {
  element("loading-text").textContent = reason;
  element("progress").hidden = true;
}

/** @returns {Promise<Response>} */
async function fetchWithProgress() {
  const response = await fetch(new URL("fourfold_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const counter = new TransformStream({
    transform(chunk, controller) {
      progress.value += chunk.length;
      controller.enqueue(chunk);
    },
  });
  // The type is set here, since not every host knows it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

if (textureLimit === 0) {
  fail("Fourfold needs WebGL2, which this browser lacks or has turned off.");
} else {
  try {
    const [game, wasm] = await Promise.all([import(new URL("fourfold.js", import.meta.url).href), fetchWithProgress()]);
    await game.default({ module_or_path: wasm });
    // Without it the game still plays, only not offline.
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  } catch (error) {
    fail(`Fourfold could not load (${error instanceof Error ? error.message : error}). Reload the page to try again.`);
  }
}
