// The packed module, installed outside the checkout, in Node and in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { onSite } from "../../../tests/web/site.js";

const project = mkdtempSync(join(tmpdir(), "fourfold-"));
after(() => rmSync(project, { recursive: true }));
const packed = resolve("packages", readdirSync("packages").find((name) => name.endsWith(".tgz")) ?? "");
writeFileSync(join(project, "package.json"), '{"type": "module"}');
execFileSync("npm", ["install", "--offline", "--no-audit", packed], { cwd: project });
const installed = join(project, "node_modules/fourfold/bindings/js");
/** @type {import("../types.js")} */
const { createSolver } = await import(pathToFileURL(join(installed, "index.js")).href);

test("the manual's example runs, and has the right types", () => {
  const example = readFileSync("docs/bindings.md", "utf8").split("```js\n")[1].split("```")[0];
  writeFileSync(join(project, "example.js"), example);
  const expected = [...example.matchAll(/; \/\/ (.*)/g)].map(([, comment]) => `${comment}\n`).join("");
  assert.equal(execFileSync("node", ["example.js"], { cwd: project, encoding: "utf8" }), expected);
  const options = "--checkJs --noEmit --strict --module nodenext --target es2022 example.js".split(" ");
  execFileSync(resolve("node_modules/.bin/tsc"), options, { cwd: project });
});

test("it reads the forms, names what is wrong, and goes on after a time limit", async () => {
  const solver = await createSolver();
  const board = [...Array(28).fill(0), 0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 1, 1, 0, 0];
  for (const position of ["ddee", [3, 3, 4, 4], Int8Array.from(board), { board, mark: 1 }]) {
    assert.equal(solver.solve(position), 18);
  }
  assert.throws(() => solver.solve("ddddddd"), /column d is full/);
  assert.throws(() => solver.opponent("master"), /no level/);
  assert.throws(() => solver.solve("-", { timeLimit: 0.01 }), /time limit/);
  await assert.rejects(solver.loadBook(new Uint8Array(3)), /opening book/);
  await assert.rejects(createSolver({ size: "11x4" }), /from 4 to 10/);
  assert.deepEqual(solver.analyze("abababa"), Array(7).fill(null));
  const moves = () => Array.from({ length: 20 }, solver.opponent(1, { seed: 5 }).act.bind(null, "-", undefined));
  assert.deepEqual(moves(), moves());
  assert.ok(new Set(moves()).size > 2);
});

test(
  "in a browser it fetches the book only when asked",
  onSite({}, async (site) => {
    const asked = new Set();
    site.serve = (name) => (
      asked.add(name),
      name === "index.html" ? Promise.resolve("<link rel=icon href=data:,>") : readFile(join(installed, name))
    );
    const page = await site.context.newPage();
    await page.goto(site.url);
    await page.evaluate("import('./index.js').then(async (m) => void (window.solver = await m.createSolver()))");
    assert.equal(await page.evaluate("solver.solve('4455')"), 18);
    assert.ok(!asked.has("dist/book.bin"));
    assert.equal(await page.evaluate("solver.loadBook().then(() => solver.solve('-', { timeLimit: 0.2 }))"), 1);
  }),
);
