// Turns clicks, taps and scrolling on the HTML controls into the game's gestures.

import { element } from "./elements.js";
import { sendCommand } from "./keyboard.js";
import { commandBox, controlOf, deviceInUse, panel, takeScrolling } from "./mirror.js";
import { report } from "./reports.js";

/** As src/app/input/echo.rs has them, in milliseconds and pixels. */
const DOUBLE_CLICK = 500;
const STRAY = 24;
/** A press that has moved this far is a drag, in pixels. */
const DRAG_DISTANCE = 8;

let /** @type {string | null} */ hovered = null;
/** A browser makes no click of a press that slides, or while another finger is down. */
const /** @type {Set<number>} */ pressesOnBoard = new Set();
let /** @type {MouseEvent | undefined} */ lastPress;
/** A finger drags the panel by itself, but a mouse needs help. */
let /** @type {{from: number, scroll: number, hasMoved: boolean} | undefined} */ drag;

export function listenToPointers() {
  const controls = element("controls");
  // Unlike these two, `pointerover` also comes when the page changes under a parked mouse.
  window.addEventListener("pointermove", onMove);
  window.addEventListener("pointermove", dragPanel);
  window.addEventListener("pointerdown", (event) => {
    onMove(event);
    if (event.button === 0 && playsAMove(event.target)) pressesOnBoard.add(event.pointerId);
    const mayDrag = event.pointerType === "mouse" && event.composedPath().includes(panel);
    drag = mayDrag ? { from: event.clientY, scroll: panel.scrollTop, hasMoved: false } : undefined;
  });
  window.addEventListener("pointerup", onRelease);
  window.addEventListener("pointercancel", (event) => pressesOnBoard.delete(event.pointerId));
  commandBox.addEventListener("mousedown", keepKeyboardDown);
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

/** @param {PointerEvent} event */
function dragPanel(event) {
  if (!drag || event.buttons !== 1) return;
  const zoom = panel.getBoundingClientRect().height / panel.offsetHeight;
  drag.hasMoved ||= Math.abs(event.clientY - drag.from) > DRAG_DISTANCE;
  if (drag.hasMoved) panel.scrollTop = drag.scroll + (drag.from - event.clientY) / zoom;
}

/**
 * On the board, a press may slide to another move before it is let go.
 * @param {PointerEvent} event
 */
function onRelease(event) {
  const end = under(event);
  if (pressesOnBoard.delete(event.pointerId) && playsAMove(end)) report(push(controlOf(end), event));
}

/** @param {MouseEvent} event */
function onClick(event) {
  const id = controlOf(event.target);
  // A screen reader's click has no count.
  const isByPointer = event.detail > 0;
  if (!id || event.target === commandBox || (isByPointer && (playsAMove(event.target) || drag?.hasMoved))) return;
  const gesture = isByPointer ? push(id, event) : { press: id };
  if (id === "send") sendCommand(gesture);
  else report(gesture);
}

/**
 * @param {string | undefined} control
 * @param {MouseEvent} event
 */
function push(control, event) {
  lastPress = event;
  return { push: { control, by: [event.clientX, event.clientY], time: event.timeStamp / 1000 } };
}

/**
 * The box may have come up under a double tap. The game would hear of that too late to stop the focus.
 * @param {MouseEvent} event
 */
function keepKeyboardDown(event) {
  if (!lastPress || event.timeStamp - lastPress.timeStamp > DOUBLE_CLICK) return;
  if (Math.hypot(event.clientX - lastPress.clientX, event.clientY - lastPress.clientY) <= STRAY) event.preventDefault();
}
