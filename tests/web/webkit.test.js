// Safari's engine, through its own WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { onSite } from "./site.js";

const ENTER = "\uE007";

/** @returns {Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} probe
 */
async function until(what, probe) {
  for (let waits = 0; waits < 900; waits++) {
    const found = await probe().catch(() => undefined);
    if (found) return found;
    await setTimeout(100);
  }
  return assert.fail(`gave up waiting for ${what}`);
}

test(
  "a game in WebKit, by keys and a click, with a hint and a reload",
  { timeout: 300_000, skip: process.platform !== "linux" },
  onSite({}, async (site) => {
    const port = await freePort();
    const command = ["-a", "dbus-run-session", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`];
    const driver = spawn("xvfb-run", command, { stdio: "ignore", detached: true });
    let base = `http://127.0.0.1:${port}`;
    const ask = async (/** @type {string} */ path, /** @type {object} */ body = {}) => {
      const response = await fetch(base + path, { method: "POST", body: JSON.stringify(body) });
      const { value } = await response.json();
      assert.ok(response.ok, JSON.stringify(value));
      return value;
    };
    const find = async (/** @type {string} */ id) =>
      Object.values(
        await until(id, () => ask("/element", { using: "css selector", value: `[data-control=${id}]` })),
      )[0];
    const type = async (/** @type {string} */ text) =>
      ask(`/element/${await find("command")}/value`, { text: text + ENTER });
    const script = "return document.getElementById('announcements').textContent";
    const hear = (/** @type {string} */ words) =>
      until(words, async () => (await ask("/execute/sync", { script, args: [] })).includes(words));
    try {
      await until("the driver", () => fetch(`${base}/status`));
      base += `/session/${(await ask("/session", { capabilities: {} })).sessionId}`;
      await ask("/url", { url: site.url });
      await hear("You against Medium.");
      await ask(`/element/${await find("cell-d3")}/click`);
      await hear("Medium plays");
      await type("hint");
      await until("a hint", async () => /win|draw/.test(await ask("/execute/sync", { script, args: [] })));
      await type("open ababab");
      await hear("Opened");
      await ask("/refresh");
      await hear("Red against Yellow. Red to move.");
      await type("a");
      await hear("Red wins with a1, a2, a3 and a4.");
    } catch (cause) {
      const text = await ask("/execute/sync", { script: "return document.body.innerText", args: [] }).catch(String);
      throw new Error(`the page says: ${text}`, { cause });
    } finally {
      process.kill(-(driver.pid ?? NaN));
    }
  }),
);
