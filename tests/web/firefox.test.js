// Playwright cannot drive a stock Firefox, so xdotool plays, and the page posts what it announces.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { onSite } from "./site.js";

const PREFERENCES = {
  "webgl.force-enabled": true,
  "browser.aboutwelcome.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
};
const LISTENER = `<script>
  const log = document.getElementById("announcements");
  const post = (words) => fetch("heard/" + encodeURIComponent(words));
  new MutationObserver(() => post(log.lastChild.textContent)).observe(log, { childList: true });
  for (const type of ["focusin", "pointermove"]) addEventListener(type, (event) => post(type + " " + event.target.dataset?.control));
</script></body>`;

test(
  "a short game in Firefox, by keys, a paste and a click",
  { timeout: 240_000, skip: process.platform !== "linux" },
  onSite({}, async (site) => {
    let heard = "";
    site.serve = async (name, read) => {
      if (name.startsWith("heard/")) return (heard += decodeURIComponent(name.slice(6)));
      return name === "index.html" ? String(await read(name)).replace("</body>", LISTENER) : read(name);
    };
    const hear = async (/** @type {string} */ words) => {
      for (let waits = 0; waits < 900 && !heard.includes(words); waits++) await setTimeout(100);
      assert.ok(heard.includes(words), `expected ${words}, but heard: ${heard}`);
      heard = "";
    };

    const profile = await mkdtemp(join(tmpdir(), "fourfold-"));
    const preferences = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
    await writeFile(join(profile, "user.js"), preferences);
    const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1000x700x24"]);
    const env = { ...process.env, DISPLAY: `:${String(await once(screen.stdout, "data")).trim()}`, HOME: profile };
    const link = `${site.url}#game=four-in-a-row&moves=-`;
    const size = ["--width", "1000", "--height", "700"];
    const firefox = spawn("firefox-esr", ["--profile", profile, ...size, link], { env, stdio: "ignore" });
    const xdotool = (/** @type {string[]} */ ...words) => execFileSync("xdotool", words, { env });
    try {
      await hear("Opened");
      // The page can be ready before Firefox has shown its window.
      for (let tries = 0; tries < 300 && !heard.includes("pointermove cell-d"); tries++) {
        xdotool("mousemove", `${300 + (tries % 2)}`, "400");
        await setTimeout(200);
      }
      xdotool("click", "1");
      await hear("Red plays d1.");
      xdotool("type", "copy moves\r");
      await hear("Copied.");
      xdotool("key", "Escape");
      await hear("focusin cell-");
      xdotool("key", "ctrl+v", "Return");
      await hear("Yellow plays d2.");
      xdotool("type", "c\rc\re\re\rf\r");
      await hear("Red wins with c1, d1, e1 and f1.");
    } finally {
      firefox.kill();
      await once(firefox, "exit");
      screen.kill();
      await rm(profile, { recursive: true, maxRetries: 5 });
    }
  }),
);
