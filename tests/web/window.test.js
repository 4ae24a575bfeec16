// The real window against the page. xdotool types into it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { stallingLine } from "./line.js";
import { PROGRAM, onServer } from "./server.js";
import { command, hear } from "./site.js";

test(
  "a window plays a whole game against a page, over a line that stalls",
  { skip: process.platform !== "linux" },
  onServer(async (site) => {
    const line = await stallingLine(site.url);
    site.url = line.url;
    const page = await site.open();
    const link = (await command(page, "invite 10+5", "this link: ")).split(" ").at(-1) ?? "";
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "800x600x24"]);
    const DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
    const env = { ...process.env, DISPLAY, FOURFOLD_DATA_DIR: await mkdtemp(join(tmpdir(), "fourfold-")) };
    const window = spawn(PROGRAM, ["--moves", link], { env: { ...env, WAYLAND_DISPLAY: "" }, stdio: "ignore" });
    const xdotool = (/** @type {string[]} */ ...words) => execFileSync("xdotool", words, { env });
    try {
      await hear(page, "Your friend has joined.");
      xdotool("search", "--sync", "--onlyvisible", "--class", "fourfold", "windowfocus", "--sync");
      for (const row of [1, 2, 3]) {
        line.stall();
        await command(page, "a", "You play");
        // Until the window has that move, it refuses its own.
        const reply = page.getByRole("log").filter({ hasText: `Friend plays b${row}.` });
        while ((await reply.count()) === 0) {
          xdotool("type", "b\r");
          await page.waitForTimeout(500);
        }
      }
      await command(page, "a", "You win with a1, a2, a3 and a4.");
    } finally {
      for (const child of [window, screen]) child.kill();
      line.close();
      await rm(env.FOURFOLD_DATA_DIR, { recursive: true });
    }
  }),
);
