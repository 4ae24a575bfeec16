import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, assertAccessible, button, cell, command, hear, onSite, plugInPad, press } from "./site.js";

test(
  "a game by clicks against Perfect, its review and every page, with no axe violations",
  onSite({}, async (site) => {
    const page = await site.open();
    await assertAccessible(page);
    await press(page, "New game", "Perfect");
    await assertAccessible(page);
    await press(page, "Start");
    await hear(page, "You start.");
    for (let turn = 0; turn < 21; turn++) {
      await page.getByRole("gridcell", { name: "6, empty" }).first().dblclick();
      const heard = await hear(page, "Perfect plays");
      assert.equal(heard.match(/You play/g)?.length, 1);
      if (heard.includes("Perfect wins")) break;
      await page.waitForTimeout(500);
    }
    await assertAccessible(page);
    await button(page, "Review").click();
    await hear(page, "Yellow won with the threat at");
    await page.getByRole("list", { name: "Moves" }).getByRole("button", { name: "Move 1, Red a1, blunder" }).waitFor();
    await assertAccessible(page);
    for (const [name, sign] of [
      ["Puzzles", "Red to play"],
      ["Learn", "Forcing sequences"],
      ["Settings", "Motion"],
      ["Rules", "Commands"],
      ["Games", "Perfect beat you"],
    ]) {
      await button(page, name).click();
      await page.locator("#controls").getByText(sign).first().waitFor();
      await assertAccessible(page);
    }
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export all as CSV").click()]);
    assert.match(await readFile(await download.path(), "utf8"), /four-in-a-row,human,perfect,red,yellow,false,a/);

    await page.getByRole("button", { name: "Delete: Perfect beat you" }).click();
    await hear(page, "Deleted");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
    await chooser.setFiles(await download.path());
    await hear(page, "Imported 0 games. Deleted here, and so left out: 1.");
  }),
);

test(
  "a game by touch on a phone, which then turns on its side",
  onSite(PHONE, async (site) => {
    const page = await site.open();
    await press(page, "New game", "Four-Patch", "Two players", "Start");
    await hear(page, "Red starts.");
    for (const name of ["a1", "d4", "a2", "d3"]) await cell(page, name).tap();
    await page.setViewportSize({ width: 640, height: 360 });
    await page.waitForFunction(() => (document.querySelector("input")?.getBoundingClientRect().left ?? 0) > 300);
    for (const name of ["b1", "c4", "b2"]) await cell(page, name).tap();
    await hear(page, "Red wins with a1, a2, b1 and b2.");
    await assertAccessible(page);
  }),
);

test(
  "a game by keys, in which the browser keeps its own",
  onSite({}, async (site) => {
    const page = await site.open();
    await command(page, "opponent human", "Red against Yellow.");
    await command(page, "<b>x</b>", '"<b>x</b>" is not a move');
    await page.keyboard.type("a\n2\nA\nb\n");
    await hear(page, "Yellow plays b2.");
    for (let time = 0; time < 2; time++) await command(page, "status", "Column b, from the bottom: yellow, yellow.");

    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
    await cell(page, "a6").and(page.locator(":focus")).waitFor();
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    for (const key of ["ArrowRight", "Space", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await hear(page, "Red wins with a1, a2, a3 and a4.");

    await page.keyboard.press("Tab");
    await button(page, "Rematch").and(page.locator(":focus")).waitFor();
    for (const init of [
      { key: "F5" },
      { key: "l", ctrlKey: true },
      { key: "+", ctrlKey: true },
      { key: "ArrowLeft", altKey: true },
    ]) {
      const isAllowed = (/** @type {KeyboardEventInit} */ init) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }));
      assert.ok(await page.evaluate(isAllowed, init));
    }
  }),
);

test(
  "a game by a gamepad that is plugged in late",
  onSite({ reducedMotion: "reduce" }, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=-");
    await hear(page, "Opened");
    const pad = await page.evaluateHandle(plugInPad);
    await page.waitForFunction(({ polls }) => polls.count > 0, pad);
    /** Holds a button until the game has seen it, and then until it has seen it let go. */
    const push = async (/** @type {number} */ index) => {
      for (const pressed of [true, false]) {
        await pad.evaluate(
          ({ pad, polls }, state) => (
            Object.assign(pad.buttons[state.index], { pressed: state.pressed, value: +state.pressed }),
            (polls.count = 0)
          ),
          { index, pressed },
        );
        await page.waitForFunction(({ polls }) => polls.count > 0, pad, { polling: 5 });
      }
    };
    const [A, START, LEFT, RIGHT] = [0, 9, 14, 15];
    for (const index of [A, RIGHT, A, LEFT, A, RIGHT, A, LEFT, A, RIGHT, A, LEFT, A]) await push(index);
    await hear(page, "Red wins with d1, d2, d3 and d4.");
    await push(START);
    await page.getByRole("heading", { name: "Menu" }).waitFor();
  }),
);

test(
  "a copied link opens the same position, and a damaged one says why",
  onSite({ permissions: ["clipboard-read", "clipboard-write"] }, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=ddddddd");
    await hear(page, "move 7: column d is full");
    await command(page, "c", "Medium plays");
    await page.goto(`${site.url}#game=four-in-a-row&moves=4435&first=yellow`);
    await hear(page, "Last move: Red at e1. Yellow to move. Your own game is kept");
    await press(page, "More", "Copy link");
    await hear(page, "Copied.");
    const [link, id] = (await page.evaluate(() => navigator.clipboard.readText())).split("&id=");
    assert.deepEqual([link, id.length], [`${site.url}#game=four-in-a-row&moves=ddce&first=yellow`, 12]);
    await press(page, "Back to my last game");
    await page.getByRole("gridcell", { name: "c1, red" }).waitFor();
  }),
);

test(
  "the page sets the same daily puzzle as the terminal",
  onSite({}, async (site) => {
    const heard = await command(await site.open(), "daily", "Column");
    const terminal = execFileSync(process.env.FOURFOLD ?? "fourfold", ["play"], { input: "daily\n", encoding: "utf8" });
    assert.ok(heard.endsWith(terminal.trim().split("\n").slice(-2).join(" ")), `${heard}\n${terminal}`);
  }),
);

test(
  "the canvas shows the pieces, and then draws no more frames",
  { timeout: 120_000 },
  onSite({}, async (site) => {
    await site.context.addInitScript(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) =>
        request((time) => ((document.documentElement.dataset.frame = `${time}`), draw(time)));
    });
    const page = await site.open();
    await command(page, "a", "Medium plays");
    for (
      let /** @type {string | null | undefined} */ last, frame;
      last !== (frame = await page.locator("html").getAttribute("data-frame"));
      last = frame
    ) {
      await page.waitForTimeout(2000);
    }
    const { x, y, width, height } = (await cell(page, "a1").boundingBox()) ?? assert.fail("a1 has no place");
    const png = await page.screenshot({ clip: { x: x + width / 2, y: y + height / 2, width: 1, height: 1 } });
    const [red, green] = await page.evaluate(
      async (bytes) => {
        const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
        pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return [...pen.getImageData(0, 0, 1, 1).data];
      },
      [...png],
    );
    assert.ok(red > 200 && green < 120, `${red}, ${green}`);
  }),
);
