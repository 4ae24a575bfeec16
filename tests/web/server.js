// The page on the program's own server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onSite } from "./site.js";

export const PROGRAM = process.env.FOURFOLD ?? "fourfold";

/**
 * A test's body, with the page on the program's own server. `restart` kills that, and starts it again.
 * @param {(site: import("./site.js").Site, restart: () => Promise<void>) => Promise<void>} body
 */
export function onServer(body) {
  return onSite({ reducedMotion: "reduce" }, async (site) => {
    const env = { ...process.env, FOURFOLD_DATA_DIR: await mkdtemp(join(tmpdir(), "fourfold-")) };
    const start = async (/** @type {string} */ address) => {
      const server = spawn(PROGRAM, ["serve", "--listen", address, "--web", "dist"], { env });
      site.url = String(await once(server.stdout, "data")).match(/http\S+/)?.[0] ?? "";
      return () => (server.kill("SIGKILL"), once(server, "exit"));
    };
    let kill = await start("127.0.0.1:0");
    try {
      await body(site, async () => void (kill = await kill().then(() => start(new URL(site.url).host))));
      site.errors = site.errors.filter((error) => !error.includes("WebSocket connection"));
    } finally {
      await kill();
      await rm(env.FOURFOLD_DATA_DIR, { recursive: true });
    }
  });
}
