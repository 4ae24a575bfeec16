// The built page, on a bare file server under a sub-path, in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PATH = "/games/fourfold/";
/** @type {Record<string, string | undefined>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Site {
  /**
   * Changes what is served. Undefined is a missing file.
   * @type {(name: string, read: (name: string) => Promise<Buffer>) => Promise<Buffer | string | undefined>}
   */
  serve = (name, read) => read(name);
  /** @type {string[]} */
  errors = [];
  url = "";
  /** Whether it serves the Brotli files, as docs/web.md advises. */
  compresses = false;

  server = createServer(async (request, response) => {
    const name = new URL(request.url ?? "", this.url).pathname.slice(PATH.length) || "index.html";
    const isPacked = this.compresses && existsSync(`dist/${name}.br`);
    const body = await this.serve(name, (file) => readFile(`dist/${file}${isPacked ? ".br" : ""}`)).catch(() => {});
    if (isPacked) response.setHeader("Content-Encoding", "br").setHeader("Cache-Control", "max-age=3600");
    response
      .writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" })
      .end(body);
  });

  /** @param {import("playwright-core").BrowserContext} context */
  constructor(context) {
    this.context = context;
    context.setDefaultTimeout(90_000);
    context.on("console", (message) => {
      // Bevy writes its errors as ordinary log lines.
      if (message.type() === "error" || message.text().includes("ERROR")) this.errors.push(message.text());
    });
    context.on("weberror", (error) => this.errors.push(String(error.error())));
  }

  /** @param {import("playwright-core").BrowserContextOptions} options */
  static async start(options = {}) {
    const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
    const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
    // Even without a window, a display that cannot be reached would cost it WebGL.
    const browser = await chromium.launch({ executablePath, args, env: { ...process.env, DISPLAY: undefined } });
    const site = new Site(await browser.newContext({ viewport: { width: 1000, height: 620 }, ...options }));
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.server.address()).port}${PATH}`;
    return site;
  }

  /** @param {string} link */
  async open(link = "") {
    const page = await this.context.newPage();
    await page.goto(this.url + link);
    await ready(page);
    return page;
  }

  goOffline() {
    this.server.close().closeAllConnections();
  }

  async stop() {
    await this.context.browser()?.close();
    this.goOffline();
  }
}

/**
 * A test's body. Any error in the console fails it, unless the test clears `site.errors`.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(site: Site) => Promise<void>} body
 */
export function onSite(options, body) {
  return async () => {
    const site = await Site.start(options);
    try {
      await body(site);
      assert.deepEqual(site.errors, []);
    } finally {
      await site.stop();
    }
  };
}

/** @param {Page} page */
export function ready(page) {
  return page.getByRole("grid").waitFor({ state: "attached" });
}

/**
 * Waits for the live region to say something, empties it, and returns all that it held.
 * @param {Page} page
 * @param {string | RegExp} words
 */
export async function hear(page, words) {
  const log = page.getByRole("log");
  await log
    .filter({ hasText: words })
    .waitFor({ state: "attached" })
    .catch(async () => {
      assert.fail(`expected ${words}, but heard: ${await log.textContent()}`);
    });
  return log.evaluate((region) => [...region.children].map((line) => (line.remove(), line.textContent)).join(" "));
}

/**
 * Types a line wherever the focus is, and waits for its answer.
 * @param {Page} page
 * @param {string} text
 * @param {string | RegExp} answer
 */
export async function command(page, text, answer) {
  await page.keyboard.type(`${text}\n`);
  return hear(page, answer);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * Presses each button whose name starts so, slowly enough that no two presses make a double click.
 * @param {Page} page
 * @param {string[]} names
 */
export async function press(page, ...names) {
  for (const name of names) {
    await page
      .getByRole("button", { name: new RegExp(`^${name}`) })
      .first()
      .click();
    await page.waitForTimeout(600);
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function cell(page, name) {
  return page.getByRole("gridcell", { name: `${name},` });
}

/** @param {Page} page */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {axe.AxeResults} */ (await page.evaluate("axe.run()"));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
    [],
  );
}

/** Runs in the page. `polls` counts how often the game has read the pad. */
export function plugInPad() {
  const fake = (/** @type {Function} */ kind, /** @type {object} */ fields) =>
    Object.setPrototypeOf(fields, kind.prototype);
  const buttons = Array.from({ length: 17 }, () => fake(GamepadButton, { pressed: false, touched: false, value: 0 }));
  const pad = fake(Gamepad, {
    id: "pad",
    index: 0,
    connected: true,
    mapping: "standard",
    timestamp: 0,
    axes: [0, 0, 0, 0],
    buttons,
  });
  const polls = { count: 0 };
  navigator.getGamepads = () => (new Error().stack?.includes("wasm") && polls.count++, [pad]);
  return { pad, polls };
}
