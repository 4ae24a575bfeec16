// The page's size, the system's preferences, and the browser's rule on sound.

import { report } from "./reports.js";

/** The longest side of a picture that the GPU can draw, or 0 without WebGL2. */
export const textureLimit = (() => {
  const gl = document.createElement("canvas").getContext("webgl2");
  const limit = gl ? Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE)) : 0;
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return limit;
})();

// winit would size the canvas by this, which browsers that emulate a phone give in CSS pixels.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

// Browsers keep an audio context suspended until the first key or click.
globalThis.AudioContext &&= class extends AudioContext {
  /** @param {AudioContextOptions} [options] */
  constructor(options) {
    super(options);
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.resume(), { capture: true });
  }
};

function fitCanvas() {
  const { clientWidth: width, clientHeight: height, style } = document.documentElement;
  const stretch = Math.max(1, (Math.max(width, height) * devicePixelRatio) / (textureLimit - 4));
  style.setProperty("--width", `${width}px`);
  style.setProperty("--height", `${height}px`);
  style.setProperty("--stretch", String(stretch));
  report({ size: [width, height] });
}

/** A move to a denser screen changes the pixel ratio without a resize. */
function followPixelRatio() {
  fitCanvas();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
}

export function followSurroundings() {
  addEventListener("resize", fitCanvas);
  followPixelRatio();
  report({ machine: { is_mac: /Mac|iPhone|iPad/.test(navigator.userAgent), can_rumble: false } });

  const queries = [
    "(prefers-color-scheme: light)",
    "(prefers-contrast: more), (forced-colors: active)",
    "(prefers-reduced-motion)",
  ];
  const lists = queries.map((query) => matchMedia(query));
  const reportPreferences = () => {
    const [light, contrast, still] = lists.map((list) => list.matches);
    report({ preferences: { light, contrast, still } });
  };
  for (const list of lists) list.addEventListener("change", reportPreferences);
  reportPreferences();
}
