import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cell, command, hear, onSite, ready } from "./site.js";

test(
  "tabs follow each other, and a move in the older one overwrites nothing",
  onSite({ reducedMotion: "reduce" }, async (site) => {
    const [older, newer] = [await site.open(), await site.open()];
    await command(newer, "opponent human", "Red against Yellow.");
    await newer.keyboard.type("a\nb\na\nb\na\nb\n");
    await command(newer, "a", "Red wins");
    await hear(older, "Red wins");
    await command(newer, "new", "Yellow starts");
    await command(newer, "d", "Yellow plays d1.");
    await cell(older, "d1").filter({ hasText: "yellow" }).waitFor();
    await command(older, "g", "Red plays g1.");
    await hear(newer, "Last move: Red at g1.");
    await command(older, "threats", "Threats are shown.");
    await hear(newer, "Red has no threat.");

    await newer.reload();
    await ready(newer);
    await command(newer, "tally", "Red 1, Yellow 0, draws 0.");
    await command(newer, "moves", "2 moves: Yellow d1, Red g1.");
  }),
);

test(
  "two tabs in view get one reply from the computer",
  onSite({ reducedMotion: "reduce" }, async (site) => {
    const tabs = [await site.open(), await site.open()];
    await command(tabs[0], "opponent easy", "You against Easy.");
    for (const [turn, column] of ["a", "g", "b"].entries()) {
      const reply = (await command(tabs[turn % 2], column, "Easy plays")).slice(-3);
      await hear(tabs[1 - (turn % 2)], `Last move: Yellow at ${reply}`);
    }
    await command(tabs[0], "games", "You have 0 stored games.");
  }),
);

test(
  "each tab keeps the link that it opened, and a damaged entry is kept",
  onSite({}, async (site) => {
    const tabs = [
      await site.open("#game=four-in-a-row&moves=ababab"),
      await site.open("#game=four-in-a-row&moves=cdcdcd"),
    ];
    await tabs[1].evaluate(() => localStorage.setItem("fourfold/2/settings", "{broken"));
    await hear(tabs[0], "One stored item is damaged.");
    await tabs[0].bringToFront();
    await tabs[0].reload();
    await hear(tabs[0], "Red to move");
    await command(tabs[0], "a", "Red wins");
    await command(tabs[1], "c", "Red wins");
    assert.equal((await command(tabs[1], "games", "stored game")).match(/Red beat Yellow/g)?.length, 2);
    assert.ok(await tabs[0].evaluate(() => Object.values(localStorage).includes("{broken")));
  }),
);

test(
  "format 1 migrates whole, a puzzle outlasts a reload, and the browser is asked to keep it all",
  onSite({}, async (site) => {
    const sample = (/** @type {string} */ name) => readFileSync(`tests/samples/version-1/${name}`, "utf8").trim();
    const documents = ["settings", "four-in-a-row", "four-patch"].map((name) => [
      `${name}.json`,
      sample(`${name}.json`),
    ]);
    const log = sample("games.jsonl")
      .split("\n")
      .map((line, index) => [`games/179876200000${index}-7`, line]);
    const page = await site.context.newPage();
    await page.goto(`${site.url}icon.svg`);
    await page.evaluate(
      (old) => old.forEach(([key, text]) => (localStorage[`fourfold/${key}`] = text)),
      [...documents, ...log],
    );
    await page.addInitScript(() => {
      navigator.storage.persist = async () => ((document.documentElement.dataset.persist = "asked"), true);
    });
    await page.goto(site.url);
    await ready(page);
    await page.locator("html[data-persist=asked]").waitFor({ state: "attached" });
    await command(page, "play four-in-a-row", "You against Hard.");
    const puzzle = (await command(page, "puzzle", "Column")).match(/Red to play.*/)?.[0] ?? assert.fail("no task");

    await page.reload();
    await hear(page, puzzle);
    await command(page, "tally", "You 1, Hard 2, draws 1.");
    await command(page, "games", "You have 5 stored games.");
    assert.ok(await page.evaluate(() => Object.keys(localStorage).every((key) => key.startsWith("fourfold/2/"))));
  }),
);
