// Times the built page. FOURFOLD names a release build of the program, to compare with.

import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { stallingLine } from "./line.js";
import { PROGRAM, onServer } from "./server.js";
import { Site, button, command, hear, plugInPad, ready } from "./site.js";

const release = readdirSync("dist").find((name) => name.startsWith("release-"));

/**
 * @param {string[]} words
 * @param {string} input
 */
function native(words, input = "") {
  return execFileSync(PROGRAM, words, { input, encoding: "utf8" }).trim().split("\n");
}

/**
 * @param {string} name
 * @param {number[]} values
 */
function print(name, values) {
  const at = (/** @type {number} */ share) =>
    values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1].toFixed(1);
  console.log(
    `${name}: ${values.length > 1 ? `median ${at(0.5)}, 95% ${at(0.95)}, worst ${at(1)} of ${values.length}` : at(1)}`,
  );
}

/** Runs in the page, and notes when the board appears and how long each frame holds the main thread. */
function timeFrames() {
  const [request, times] = [requestAnimationFrame, /** @type {number[]} */ ([])];
  Object.assign(window, { times });
  new MutationObserver(() => document.querySelector("[role=grid]") && performance.mark("board")).observe(document, {
    childList: true,
    subtree: true,
  });
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const start = performance.now();
      draw(time);
      times.push(performance.now() - start);
    });
}

/** Runs in the worker, and notes how long each answer takes. */
function timeThoughts() {
  const [think, times] = [/** @type {Function} */ (onmessage), /** @type {number[]} */ ([])];
  Object.assign(self, { times });
  onmessage = (event) => {
    const start = performance.now();
    think(event);
    if (event.data.question?.match(/Move|Puzzle/)) times.push(performance.now() - start);
  };
}

/**
 * @param {{evaluate: (script: string) => Promise<unknown>}} place The page or its worker.
 */
async function take(place) {
  return /** @type {number[]} */ (await place.evaluate("times.splice(0)"));
}

/** @param {string} moves */
function asQuestion(moves) {
  const [pieces, heights] = [[0n, 0n], Array(7).fill(0)];
  [...moves]
    .map((letter) => letter.charCodeAt(0) - 97)
    .forEach((column, ply) => (pieces[ply % 2] |= 1n << BigInt(8 * column + heights[column]++)));
  return `{"Analyse":[{"game":"four-in-a-row","mover":${pieces[moves.length % 2]},"waiter":${pieces[1 - (moves.length % 2)]}}]}`;
}

const files = readdirSync(`dist/${release}`).filter((name) => name.endsWith(".br") && name !== "book.bin.br");
print("Download before the first move, with Brotli, MB", [
  files.reduce((sum, name) => sum + statSync(`dist/${release}/${name}`).size, 0) / 1e6,
]);

const /** @type {number[][]} */ [pictures, boards] = [[], []];
for (let round = 0; round < 5; round++) {
  const site = await Site.start({ viewport: { width: 960, height: 600 } });
  site.compresses = true;
  await site.context.addInitScript(timeFrames);
  const page = await site.context.newPage();
  const network = await site.context.newCDPSession(page);
  await network.send("Network.enable");
  const line = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 };
  await network.send("Network.emulateNetworkConditions", line);
  await page.goto(site.url);
  await ready(page);
  const when = (/** @type {string} */ mark) =>
    page.evaluate((mark) => performance.getEntriesByName(mark)[0].startTime, mark);
  pictures.push(await when("first-contentful-paint"));
  boards.push(await when("board"));
  await site.stop();
}
print("First visit at 9 Mbit/s and 60 ms, to a picture of the board, ms", pictures);
print("First visit at 9 Mbit/s and 60 ms, to the board, ms", boards);

const games = ["hard hard", "hard medium", "perfect hard", "medium easy"].flatMap((levels) =>
  [1, 2, 3, 4, 5].map(
    (seed) =>
      native(["play", "--seed", `${seed}`], `watch ${levels}\ncopy moves\n`)
        .at(-1)
        ?.slice(7) ?? "",
  ),
);

const site = await Site.start({ serviceWorkers: "block", viewport: { width: 960, height: 600 } });
await site.context.addInitScript(timeFrames);
const page = await site.open();
print("Start, to the first board, ms", [await page.evaluate(() => performance.getEntriesByName("board")[0].startTime)]);

await command(page, "play four-patch", "Four-Patch.");
await command(page, "opponent hard", "Hard.");
await page.waitForTimeout(1000);
await page.workers()[0].evaluate(timeThoughts);
await command(page, "new", "Hard plays");
print("Four-Patch Hard's first move, ms", await take(page.workers()[0]));

await command(page, "play four-in-a-row", "Four-in-a-Row.");
await take(page);
await command(page, "watch perfect perfect", "wins with");
print("Main thread per frame while animating and thinking, ms", await take(page));

await command(page, "watch 11 13", "Rung 11");
await take(page.workers()[0]);
for (let count = 0; count < 3; count++) await command(page, "new", / wins with|draw/);
print("A move of rung 11 or 13, ms", await take(page.workers()[0]));

/** @param {() => Promise<unknown>} work */
async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const /** @type {number[][]} */ [reviews, whys, hints] = [[], [], []];
for (const moves of games) {
  await command(page, `open ${moves}`, "Opened");
  await page.waitForTimeout(2000);
  reviews.push(
    await time(() =>
      button(page, "Review")
        .click()
        .then(() => hear(page, "Review.")),
    ),
  );
  whys.push(await time(() => command(page, "why", ".")));
  await command(page, `open ${moves.slice(0, Math.min(12, moves.length - 1))}`, "Opened");
  hints.push(await time(() => command(page, "hint", ".")));
}
print("Why, to its first words, ms", whys);
print("A hint after 12 moves, ms", hints);
print("Click to finished review, ms", reviews);

await page.workers()[0].evaluate(timeThoughts);
for (let count = 0; count < 20; count++) await command(page, "puzzle", "Red to play");
print("Next puzzle, ms", await take(page.workers()[0]));

const steps = [];
await command(page, "openings", "forgiving");
for (const column of "dcfedeb") steps.push(await time(() => command(page, column, "Column")));
print("A step in the openings, typed, ms", steps);
print("Next for you, ms", [await time(() => command(page, "suggest", "Next for you"))]);
await command(page, "puzzle", "Red to play");

await page.waitForTimeout(3000);
await take(page);
await page.waitForTimeout(5000);
print("Frames in 5 idle seconds, command box focused", [(await take(page)).length]);

const heard = [];
for (let count = 0; count < 10; count++) {
  await page.keyboard.type("last");
  await page.waitForTimeout(700);
  const start = performance.now();
  await command(page, "", "Last move");
  heard.push(performance.now() - start);
}
print("Enter to its announcement, ms", heard);

await page.evaluateHandle(plugInPad);
await page.waitForTimeout(3000);
await take(page);
await page.waitForTimeout(5000);
print("Frames in 5 idle seconds, pad connected", [(await take(page)).length]);

const openings = games.filter((moves) => moves.length > 14).map((moves, index) => moves.slice(0, 6 + (index % 6)));
const wasm = await page.evaluate(
  async ({ script, questions }) => {
    const module = await import(script);
    await module.default();
    const [engine, start] = [new module.Engine(), performance.now()];
    for (const question of questions) engine.think(question, () => {});
    return performance.now() - start;
  },
  { script: `${site.url}${release}/fourfold-worker.js`, questions: openings.map(asQuestion) },
);
const lines = native(["analyze", "--no-book", "--threads", "1", "--stats"], openings.join("\n"));
const own = lines.reduce((sum, line) => sum + Number(line.split(" ").at(-1)) / 1000, 0);
console.log(
  `Solver without the book: wasm ${wasm.toFixed(0)} ms, native ${own.toFixed(0)} ms, ratio ${(wasm / own).toFixed(2)}`,
);
for (const count of [0, 10_000]) {
  await page.evaluate(
    ({ count, moves }) => {
      const game = { game: "four-in-a-row", moves, red: "human", yellow: "hard", first: "red", filing: "listed" };
      for (let started = 1; started <= count; started++) {
        const id = `${started}`.padStart(12, "0").replaceAll(/\d/g, (digit) => "abcdefghij"[+digit]);
        localStorage[`fourfold/2/game/${id}`] = JSON.stringify({
          version: 2,
          key: `game/${id}`,
          value: { ...game, id, started, ended: started },
        });
      }
    },
    { count, moves: games[0] },
  );
  const starts = [];
  for (let round = 0; round < 5; round++) {
    await page.reload();
    await ready(page);
    starts.push(await page.evaluate(() => performance.getEntriesByName("board")[0].startTime));
    await page.waitForTimeout(2000);
  }
  print(`Reload to the first board with ${count} more stored games, ms`, starts);
}
await site.stop();

await onServer(async (site) => {
  const line = await stallingLine(site.url);
  site.url = line.url;
  const red = await site.open();
  const yellow = await (
    (await site.context.browser()?.newContext({ reducedMotion: "reduce" })) ?? site.context
  ).newPage();
  await yellow.goto((await command(red, "invite", "this link: ")).split(" ").at(-1) ?? "");
  await hear(yellow, "Join to take the seat.");
  await Promise.all([command(yellow, "join", "You are Yellow."), hear(red, "has joined")]);
  await red.waitForTimeout(3000);
  const /** @type {number[][]} */ [sound, stalled] = [[], []];
  for (const [ply, column] of [..."begggacadgddfdgbadaedfagfccfbcca"].entries()) {
    const [mover, friend] = ply % 2 ? [yellow, red] : [red, yellow];
    await mover.keyboard.type(column);
    await mover.waitForTimeout(700 + 50 * ply);
    if (ply >= 16) line.stall();
    const taken = await time(() => mover.keyboard.press("Enter").then(() => hear(friend, "Friend plays")));
    (ply < 16 ? sound : stalled).push(taken);
  }
  print("A live move, from Enter to the friend's announcement, ms", sound);
  print("The same when both lines stall as it is made, ms", stalled);
  line.close();
})();
