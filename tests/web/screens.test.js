import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, button, cell, command, hear, onSite, press } from "./site.js";

test(
  "the browser's Back button goes back a screen, and the game's own leaves no entry behind",
  onSite(PHONE, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=abababa");
    await press(page, "Menu", "Games", "Red beat Yellow");
    await hear(page, "Review.");
    for (const title of ["Your games", "Four-in-a-Row"]) {
      await page.goBack();
      await page.getByRole("heading", { name: title, exact: true }).waitFor();
    }
    await press(page, "Rules", "Back");
    await page.goBack();
    assert.equal(page.url(), "about:blank");
  }),
);

test(
  "a move is sent through a phone's share sheet, or else copied",
  onSite({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] }, async (site) => {
    const page = await site.open();
    await page.keyboard.type("opponent friend\n");
    await command(page, "d", "d1");
    await press(page, "Send your move");
    await hear(page, "Copied.");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /moves=d&/);

    await page.evaluate(() => void (navigator.share = async (data) => void (document.body.dataset.shared = data?.url)));
    await press(page, "Send your move");
    await hear(page, "Sent.");
    assert.equal(await page.locator("body").getAttribute("data-shared"), copied);
  }),
);

test(
  "a click may slide or land on a letter, and a parked mouse leaves the cursor to the keys",
  onSite({}, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=-");
    await cell(page, "c3").hover();
    await page.mouse.down();
    await cell(page, "c4").hover();
    await page.mouse.up();
    await hear(page, "Red plays c1.");
    const { x, y, width, height } = (await cell(page, "f1").boundingBox()) ?? assert.fail("f1 has no place");
    await page.mouse.click(x + width / 2, y + height * 1.2);
    await hear(page, "Yellow plays f1.");
    for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    assert.match(await hear(page, "Red plays"), /^Red plays a1\.$/);
  }),
);

test(
  "a paste outside the box goes into it, and Ctrl+Z works on a Cyrillic layout but not on the rules",
  onSite({}, async (site) => {
    const page = await site.open();
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "ddceefab");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
    await command(page, "", "after 8 moves");
    const undo = () => page.locator("body").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
    await undo();
    await hear(page, "Took back b1.");
    await press(page, "Rules");
    await undo();
    await press(page, "Play");
    await command(page, "moves", "7 moves");
  }),
);

test(
  "Back closes Status, and the rules can be dragged and read on with Space",
  onSite(PHONE, async (site) => {
    const page = await site.open();
    await press(page, "More", "Status");
    await button(page, "Close").waitFor();
    await page.goBack();
    await button(page, "Close").waitFor({ state: "detached" });
    await press(page, "Rules");
    const isPast = (/** @type {number} */ top) =>
      page.waitForFunction((top) => (document.getElementById("panel")?.scrollTop ?? 0) > top, top);
    await page.mouse.move(180, 500);
    await page.mouse.down();
    await page.mouse.move(180, 300, { steps: 4 });
    await page.mouse.up();
    await isPast(150);
    const finger = await page.context().newCDPSession(page);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 180, y: 500 }] });
    for (const y of [450, 400, 300, 200]) {
      await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 180, y }] });
    }
    await isPast(350);
    await finger.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await page.keyboard.press("Space");
    await isPast(750);
    await page.getByRole("heading", { name: "Rules and help" }).waitFor();
  }),
);

test(
  "a tap counts while another finger is down, and a double tap on Start raises no keyboard",
  onSite(PHONE, async (site) => {
    const page = await site.open("#game=four-in-a-row&moves=c");
    const fingers = await page.context().newCDPSession(page);
    /** @type {(type: "touchStart" | "touchEnd", touchPoints: {x: number, y: number, id: number}[], at: number) => Promise<unknown>} */
    const touch = (type, touchPoints, at) =>
      fingers.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: at });
    const [resting, tapping] = [
      { x: 100, y: 80, id: 0 },
      { x: 180, y: 300, id: 1 },
    ];
    await touch("touchStart", [resting], Date.now() / 1000);
    await touch("touchStart", [resting, tapping], Date.now() / 1000);
    await touch("touchEnd", [tapping], Date.now() / 1000);
    await hear(page, "Yellow plays d1.");
    await touch("touchEnd", [], Date.now() / 1000);

    await press(page, "New game");
    const [start, time] = [{ x: 200, y: 612, id: 0 }, Date.now() / 1000];
    for (const at of [time, time + 0.2]) {
      await touch("touchStart", [start], at);
      await touch("touchEnd", [], at + 0.05);
      await page.getByRole("textbox").waitFor();
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.notEqual(await page.evaluate(() => document.activeElement?.localName), "input");
  }),
);
