import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { cell, command, hear, onSite, ready } from "./site.js";

const RELEASE = readdirSync("dist").find((name) => name.startsWith("release-")) ?? "";
const ONLINE_ONLY = /** @type {const} */ ({ serviceWorkers: "block" });

/**
 * @param {import("./site.js").Page} page
 * @param {string} release
 */
async function untilKept(page, release) {
  const isKept = async (/** @type {string} */ release) => {
    const registration = await navigator.serviceWorker.ready;
    const names = await caches.keys();
    return (
      !registration.installing &&
      registration.active?.state === "activated" &&
      names.some((name) => name.endsWith(release))
    );
  };
  while (!(await page.evaluate(isKept, release))) await page.waitForTimeout(100);
}

/** @param {import("./site.js").Site} site */
function forgiveFailedLoads(site) {
  site.errors = site.errors.filter(
    (error) => !/404|integrity|ERR_FAILED|ERR_CONNECTION|fetching the script/.test(error),
  );
}

test(
  "it can be installed, takes a new release whole, and plays offline",
  { timeout: 300_000 },
  onSite({}, async (site) => {
    const page = await site.open();
    await untilKept(page, RELEASE);
    const { installabilityErrors } = await (
      await site.context.newCDPSession(page)
    ).send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
    await command(page, "opponent perfect", "You against Perfect.");
    const reply = (await command(page, "a", "Perfect plays")).slice(-3);

    site.serve = async (name, read) => {
      const body = name.includes(RELEASE) ? undefined : await read(name.replace("release-next", RELEASE));
      return ["index.html", "service-worker.js"].includes(name)
        ? body?.toString().replaceAll(RELEASE, "release-next")
        : body;
    };
    const /** @type {string[]} */ requested = [];
    page.on("request", (request) => requested.push(request.url()));
    await page.reload();
    await ready(page);
    await untilKept(page, "release-next");

    site.goOffline();
    await page.reload();
    await ready(page);
    await command(page, "moves", `Red a1, Yellow ${reply}`);
    await command(page, "a", "Perfect plays");
    assert.ok(requested.some((url) => url.includes("release-next")) && !requested.some((url) => url.includes(RELEASE)));
  }),
);

test(
  "a worker or a book that fails to load is reported, and play recovers",
  onSite(ONLINE_ONLY, async (site) => {
    for (const [file, warning] of [
      ["/worker.js", "computer player"],
      ["worker_bg.wasm", "computer player"],
      ["book.bin", "opening book"],
    ]) {
      site.serve = async (name, read) =>
        name.endsWith(file) ? (file === "book.bin" ? "not a book" : undefined) : read(name);
      const page = await site.open();
      await hear(page, `The ${warning} failed to load`);
      await page.keyboard.type("opponent perfect\nhint\n");
      site.serve = (name, read) => read(name);
      await hear(page, "Only one move wins.");
      await page.getByRole("button", { name: "Warning" }).waitFor({ state: "detached" });
      await page.close();
    }
    forgiveFailedLoads(site);
  }),
);

test(
  "a book that fails for the first seconds still ends up kept for offline play",
  { timeout: 300_000 },
  onSite({}, async (site) => {
    site.serve = async (name, read) => (name.endsWith("book.bin") ? undefined : read(name));
    const page = await site.open();
    await page.waitForTimeout(5000);
    site.serve = (name, read) => read(name);
    await untilKept(page, RELEASE);
    site.goOffline();
    await page.reload();
    await ready(page);
    await command(page, "hint", "Only one move wins.");
    forgiveFailedLoads(site);
  }),
);

test(
  "a damaged book never interrupts a search",
  onSite(ONLINE_ONLY, async (site) => {
    let [tries, workers] = [0, 0];
    site.serve = async (name, read) => (name.endsWith("book.bin") ? (tries++, "not a book") : read(name));
    site.context.on("page", (page) => page.on("worker", () => workers++));
    const page = await site.open();
    await command(page, "analysis", "Analysis is on.");
    for (const before = tries; tries < before + 2;) await page.waitForTimeout(100);
    assert.equal(workers, 1);
    forgiveFailedLoads(site);
  }),
);

test(
  "a script that fails to load is reported",
  onSite(ONLINE_ONLY, async (site) => {
    for (const file of ["/start.js", "/retry.js", "/fourfold.js", "/mirror.js"]) {
      site.serve = async (name, read) => (name.endsWith(file) ? undefined : read(name));
      const page = await site.context.newPage();
      await page.goto(site.url);
      await page.getByText("Fourfold could not load").waitFor();
      await page.close();
    }
    forgiveFailedLoads(site);
  }),
);

test(
  "after the browser takes the GPU away, nothing plays unseen and the game comes back",
  onSite({}, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=dd");
    await hear(page, "Opened");
    const reloaded = page.waitForEvent("load");
    await page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const press = () => /** @type {HTMLElement} */ (document.querySelector("[data-control=cell-a1]")).click();
      canvas.addEventListener("webglcontextlost", press);
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    });
    await reloaded;
    await cell(page, "d2").filter({ hasText: "yellow" }).waitFor();
    await command(page, "c", "Red plays c1.");
    site.errors = [];
  }),
);

test(
  "a browser that forbids gamepads still plays",
  onSite({}, async (site) => {
    await site.context.addInitScript(() => {
      Navigator.prototype.getGamepads = () => {
        throw new DOMException("denied", "SecurityError");
      };
    });
    await command(await site.open(), "d", "Medium plays");
  }),
);

test(
  "a stale search is really stopped",
  onSite(ONLINE_ONLY, async (site) => {
    // With no book, the empty board takes the worker many seconds.
    site.serve = (name, read) => (name.endsWith("book.bin") ? new Promise(() => {}) : read(name));
    const page = await site.open();
    const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
    await command(page, "analysis", "Analysis is on.");
    await command(page, "status", "The board is empty.");
    await Promise.all([
      new Promise((closed) => worker.once("close", closed)),
      command(page, "play four-patch", "a1 draws"),
    ]);
  }),
);

test(
  "blocked storage is reported, and stops nothing",
  onSite({}, async (site) => {
    await site.context.addInitScript(() => {
      const refuse = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get: refuse });
    });
    const page = await site.open("#game=four-in-a-row&moves=ababab");
    await hear(page, "the browser's storage is blocked");
    await command(page, "a", "Red wins");
    await command(page, "games", "Red beat Yellow");
  }),
);

test(
  "without WebGL2 it says so plainly",
  onSite({}, async (site) => {
    await site.context.addInitScript(() => void (HTMLCanvasElement.prototype.getContext = () => null));
    const page = await site.context.newPage();
    await page.goto(site.url);
    await page.getByText("Fourfold needs WebGL2").waitFor();
  }),
);

test(
  "a dense screen keeps the canvas within the GPU's limit, and sound starts with the first key",
  onSite({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 3.5, reducedMotion: "reduce" }, async (site) => {
    await site.context.addInitScript(() => {
      const { getParameter } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.getParameter = function (/** @type {number} */ name) {
        return name === this.MAX_TEXTURE_SIZE ? 2048 : getParameter.call(this, name);
      };
      const { createBufferSource } = AudioContext.prototype;
      AudioContext.prototype.createBufferSource = function () {
        document.documentElement.dataset.audio = this.state;
        return createBufferSource.call(this);
      };
    });
    const page = await site.open();
    await command(page, "d", "Medium plays");
    await page.locator("html[data-audio=running]").waitFor({ state: "attached" });
    const canvas = page.locator("canvas");
    const height = Number(await canvas.getAttribute("height"));
    assert.ok(height > 2000 && height <= 2048, String(height));
    assert.equal(Math.round((await canvas.boundingBox())?.height ?? 0), 640);
  }),
);
