// Loads the game behind a progress bar, or says why it cannot.

import { element } from "./elements.js";
import { disconnect } from "./reports.js";
import { backOff } from "./retry.js";
import { textureLimit } from "./surroundings.js";

/** A page that loses its picture this soon after a reload, in milliseconds, would only lose it again. */
const RELAPSE = 10_000;

/** @param {string} reason */
function fail(reason) {
  element("loading-text").textContent = reason;
  element("progress").hidden = true;
  element("loading").hidden = false;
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

/** A phone takes the GPU from a tab that it shelves. The game cannot draw again, but all of it is stored. */
function onLostPicture() {
  disconnect();
  element("controls").inert = true;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "reload" && performance.now() < RELAPSE && !document.hidden) {
    return fail("The browser has stopped drawing Fourfold. Reload the page to go on.");
  }
  fail("Bringing the board back…");
  if (document.hidden) addEventListener("visibilitychange", () => location.reload());
  else location.reload();
}

/** One file that fails to arrive ends an installation, so it is tried until it has them all. */
async function keepForOfflinePlay() {
  for (let failures = 0; ; failures++) {
    try {
      const registration = await navigator.serviceWorker.register("service-worker.js");
      const worker = (failures > 0 && !registration.installing ? await registration.update() : registration).installing;
      if (worker) await new Promise((changed) => worker.addEventListener("statechange", changed));
      if (worker?.state !== "redundant") return;
    } catch (error) {
      if (/** @type {Error} */ (error).name === "SecurityError") return;
    }
    await backOff(failures);
  }
}

element("canvas").addEventListener("webglcontextlost", onLostPicture);
if (textureLimit === 0) {
  fail("Fourfold needs WebGL2, which this browser lacks or has turned off.");
} else {
  try {
    const [game, wasm] = await Promise.all([import(new URL("fourfold.js", import.meta.url).href), fetchWithProgress()]);
    await game.default({ module_or_path: wasm });
    if (navigator.serviceWorker) void keepForOfflinePlay();
  } catch (error) {
    fail(`Fourfold could not load (${error instanceof Error ? error.message : error}). Reload the page to try again.`);
  }
}
