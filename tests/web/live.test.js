import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { stallingLine } from "./line.js";
import { PROGRAM, onServer } from "./server.js";
import { PHONE, assertAccessible, cell, command, hear, onSite, press, ready } from "./site.js";

test(
  "two browsers play a whole game from a QR code, through a reload, a restart and a hidden tab",
  onServer(async (site, restart) => {
    const red = await site.open();
    await press(red, "More", "Invite a friend");
    await assertAccessible(red);
    const picture = await red.locator("[data-control=code]").screenshot();
    const link = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "-"], {
      input: picture,
      encoding: "utf8",
    }).trim();
    assert.ok((await hear(red, "this link: ")).endsWith(link));

    const phone = (await site.context.browser()?.newContext({ ...PHONE, reducedMotion: "reduce" })) ?? assert.fail();
    const yellow = await phone.newPage();
    await yellow.addInitScript(() => {
      const request = requestAnimationFrame;
      const wait = (/** @type {FrameRequestCallback} */ draw) =>
        request((time) => (document.body.dataset.hidden ? wait(draw) : draw(time)));
      window.requestAnimationFrame = /** @type {typeof requestAnimationFrame} */ (wait);
    });
    await yellow.goto(link);
    await hear(yellow, "You are invited to play Four-in-a-Row live.");
    await assertAccessible(yellow);
    await press(yellow, "Join");
    await hear(yellow, "You are Yellow.");
    assert.equal(yellow.url(), link);
    await hear(red, "Your friend has joined.");

    // A hidden tab gets no frames.
    await yellow.evaluate(() => (document.body.dataset.hidden = "yes"));
    await restart();
    await cell(red, "a1").click();
    while ((await yellow.title()) !== "Your move · Fourfold") await red.waitForTimeout(100);
    await yellow.evaluate(() => delete document.body.dataset.hidden);
    await hear(yellow, "Friend plays a1.");
    for (const row of [1, 2, 3]) {
      await cell(yellow, `b${row}`).tap();
      await hear(red, `Friend plays b${row}.`);
      if (row === 2) await red.reload().then(() => ready(red).then(() => hear(red, "You are Red.")));
      await command(red, "a", "You play");
      await hear(yellow, `Friend plays a${row + 1}.`);
      await yellow.waitForTimeout(500);
    }
    await assertAccessible(yellow);
    await press(yellow, "Rematch", "Review");
    await hear(yellow, "won with the threat at");
    await press(red, "Accept the rematch");
    await hear(yellow, "Your friend has accepted the rematch. It is your move.");
    await press(yellow, "Live: your move");
    await hear(yellow, "Your turn.");
    await yellow.goBack();
    await hear(yellow, "You against Medium.");
    assert.equal(yellow.url(), site.url);
    await command(red, "games", "You beat Friend");
  }),
);

test(
  "a browser plays a whole game of Four-Patch against a terminal, over a line that stalls",
  onServer(async (site) => {
    const line = await stallingLine(site.url);
    const terminal = spawn(PROGRAM, ["play", "--game", "four-patch"], {
      env: { ...process.env, FOURFOLD_WEB_URL: (site.url = line.url) },
    });
    const lines = createInterface(terminal.stdout)[Symbol.asyncIterator]();
    const read = async (/** @type {string} */ words) => {
      for (;;) {
        const { value } = await lines.next();
        if (value.includes(words)) return /** @type {string} */ (value);
      }
    };
    try {
      terminal.stdin.write("invite 10+5\n");
      const page = await site.open((await read("this link")).match(/#\S+/)?.[0]);
      await hear(page, "The clock gives 10 minutes each");
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await page.evaluate(
        () => void (navigator.storage.persist = async () => (document.body.dataset.asked = "yes") === "yes"),
      );
      await press(page, "Join");
      await page.locator("body[data-asked]").waitFor({ state: "attached" });
      for (const [own, reply] of [
        ["a1", "d4"],
        ["a2", "d3"],
        ["b1", "c4"],
      ]) {
        line.stall();
        terminal.stdin.write(`${own}\n`);
        await hear(page, `Friend plays ${own}.`);
        line.stall();
        await cell(page, reply).click();
        await hear(page, "Your move is not sent yet.");
        await read(`Friend plays ${reply}.`);
      }
      terminal.stdin.write("b2\n");
      await hear(page, "Friend wins with a1, a2, b1 and b2.");
    } finally {
      terminal.kill();
      line.close();
    }
  }),
);

test(
  "on a static host, an invitation says that there is no server and offers a game by links",
  onSite(PHONE, async (site) => {
    const page = await site.open();
    await press(page, "New game", "Live: No clock", "Invite");
    await hear(page, "No server for live games answers");
    await press(page, "Play by links");
    await command(page, "d", "d1");
    await page.getByRole("button", { name: "Send your move" }).waitFor();
    site.errors = site.errors.filter((error) => !error.includes("WebSocket connection"));
  }),
);
