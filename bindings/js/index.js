// An exact Four-in-a-Row solver, its opponents and its coach. types.d.ts describes them.

import init, { Engine } from "./dist/engine.js";

const ILLEGAL = -128;
// Bundlers find a file by a URL of just this form.
const ENGINE = new URL("./dist/engine_bg.wasm", import.meta.url);
const BOOK = new URL("./dist/book.bin", import.meta.url);

/** @typedef {import("./types.js").Position} Position */

/** @param {URL} url */
async function load(url) {
  if (url.protocol === "file:") {
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises");
    return new Uint8Array(await files.readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {Position} position */
function asText(position) {
  if (typeof position === "string") return position;
  if (typeof position !== "object" || position === null || position instanceof DataView) {
    throw new TypeError(`${position} is not a position`);
  }
  if (Array.isArray(position) && position.some((item) => typeof item === "string" && item.length > 1)) {
    throw new TypeError("this takes one position, not a list of them");
  }
  return JSON.stringify(position, (_, value) =>
    ArrayBuffer.isView(value) ? Array.from(/** @type {Int8Array} */ (value)) : value,
  );
}

/** @type {Promise<unknown> | undefined} */
let starting;

/** @type {import("./types.js").createSolver} */
export async function createSolver(options = {}) {
  if (typeof options !== "object") throw new TypeError('the options are an object, like { size: "8x7" }');
  const { size = "7x6", tableMb = 64, form, base } = options;
  if (!Number.isInteger(tableMb) || tableMb < 1 || tableMb > 1024) throw new RangeError("tableMb is from 1 to 1024");
  starting ??= load(ENGINE).then((bytes) => init({ module_or_path: bytes }));
  await starting.catch((error) => {
    starting = undefined;
    throw error;
  });
  const engine = new Engine(String(size), tableMb, form, base?.toString());
  return {
    async loadBook(source = BOOK) {
      engine.setBook(source instanceof Uint8Array ? source : await load(new URL(source, globalThis.location?.href)));
    },
    solve: (position, limits) => engine.solve(asText(position), limits?.timeLimit),
    analyze: (position, limits) =>
      Array.from(engine.analyze(asText(position), limits?.timeLimit), (score) => (score === ILLEGAL ? null : score)),
    review: (game, limits) =>
      JSON.parse(engine.review(asText(game), limits?.timeLimit)).map((/** @type {{move: string}} */ entry) => ({
        column: entry.move.charCodeAt(0) - "a".charCodeAt(0),
        ...entry,
      })),
    opponent(level, { seed } = {}) {
      engine.checkLevel(String(level));
      let next = seed === undefined ? undefined : BigInt(seed) << 32n;
      return {
        act: (position, limits) =>
          engine.act(asText(position), String(level), next === undefined ? undefined : next++, limits?.timeLimit) ??
          null,
      };
    },
    free: () => engine.free(),
  };
}
