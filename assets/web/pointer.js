// Turns clicks, taps and scrolling on the HTML controls into the game's gestures.

import { element } from "./elements.js";
import { sendCommand } from "./keyboard.js";
import { commandBox, controlOf, deviceInUse, panel, takeScrolling } from "./mirror.js";
import { report } from "./reports.js";

/** A browser makes no click of a press that has moved much further than this, in pixels. */
const SLIDE = 6;

let /** @type {string | null} */ hovered = null;
let /** @type {PointerEvent | undefined} */ pressOnBoard;

export function listenToPointers() {
  const controls = element("controls");
  // Unlike these two, `pointerover` also comes when the page changes under a parked mouse.
  window.addEventListener("pointermove", onMove);
  window.addEventListener("pointerdown", (event) => {
    onMove(event);
    pressOnBoard = event.button === 0 && event.isPrimary && playsAMove(event.target) ? event : undefined;
  });
  window.addEventListener("pointerup", onRelease);
  controls.addEventListener("pointerleave", () => report({ hover: (hovered = null) }));
  controls.addEventListener("click", onClick);
  panel.addEventListener("scroll", () => takeScrolling() && report({ "scroll-to": panel.scrollTop }));
  if (matchMedia("(pointer: coarse)").matches) report({ using: "touch" });
}

/** @param {EventTarget | null} target */
function playsAMove(target) {
  return target instanceof Element && target.hasAttribute("data-plays");
}

/**
 * A finger's events all go to where it came down.
 * @param {PointerEvent} event
 */
function under({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY);
}

/** @param {PointerEvent} event */
function onMove(event) {
  const [using, hover] = [event.pointerType === "mouse" ? "mouse" : "touch", controlOf(under(event)) ?? null];
  if (using !== deviceInUse() || hover !== hovered) report({ using }, { hover });
  hovered = hover;
}

/**
 * On the board, a press may slide to another move before it is let go.
 * @param {PointerEvent} event
 */
function onRelease(event) {
  const [start, end] = [pressOnBoard, under(event)];
  pressOnBoard = undefined;
  if (!start || !playsAMove(end)) return;
  if (end !== start.target || Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIDE) {
    report({ click: [controlOf(end), [event.clientX, event.clientY]] });
  }
}

/** @param {MouseEvent} event */
function onClick(event) {
  const id = controlOf(event.target);
  if (!id || event.target === commandBox) return;
  // A screen reader's click has no count.
  const gesture = event.detail === 0 ? { press: id } : { click: [id, [event.clientX, event.clientY]] };
  if (id === "send") sendCommand(gesture);
  else report(gesture);
}
