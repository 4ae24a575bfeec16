// Files to and from the player's device, for export and import.

import { report } from "./reports.js";

let /** @type {Uint8Array | Error} */ picked;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) }).click();
}

/** @param {number} limit */
export function pickFile(limit) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".csv,text/csv" });
  input.onchange = async () => {
    const start = input.files?.[0]?.slice(0, limit + 1);
    if (!start) return;
    picked = await start.arrayBuffer().then(
      (bytes) => new Uint8Array(bytes),
      () => new Error("the file cannot be read"),
    );
    report("picked");
  };
  input.click();
}

/** @returns {Uint8Array} */
export function takeFile() {
  if (picked instanceof Error) throw picked;
  return picked;
}
