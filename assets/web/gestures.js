// Turns the events of the HTML controls into the game's gestures.

import { element } from "./elements.js";
import { commandBox, controlOf, panel, takeScrolling } from "./mirror.js";
import { report } from "./reports.js";

/** @type {Record<string, string | undefined>} */
const DIRECTIONS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

export function listenToControls() {
  const controls = element("controls");
  for (const type of /** @type {const} */ (["pointerover", "pointerdown"])) {
    controls.addEventListener(type, (event) => {
      report({ using: event.pointerType === "mouse" ? "mouse" : "touch" }, { hover: controlOf(event.target) ?? null });
    });
  }
  controls.addEventListener("pointerleave", () => report({ hover: null }));
  controls.addEventListener("click", onClick);
  controls.addEventListener("focusin", (event) => {
    const id = controlOf(event.target);
    if (id) report({ focus: id });
  });
  commandBox.addEventListener("input", () => report({ type: commandBox.value }));
  panel.addEventListener("scroll", () => takeScrolling() && report({ "scroll-to": panel.scrollTop }));
  addEventListener("keydown", onKey);
  addEventListener("paste", () => commandBox.focus(), { capture: true });
}

/** @param {MouseEvent} event */
function onClick(event) {
  const id = controlOf(event.target);
  if (id === "send") {
    if (event.detail < 2) send();
  } else if (id && event.target !== commandBox) {
    // A screen reader's click has no count.
    report(event.detail === 0 ? { press: id } : { click: id });
  }
}

function send() {
  report({ type: commandBox.value }, { press: "command" });
  commandBox.value = "";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing) return;
  report({ using: "keyboard" });
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  } else if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    commandBox.focus();
  }
}

/**
 * Keys with no action here, such as Tab and F5, are left to the browser.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, target, repeat, altKey, ctrlKey, metaKey, shiftKey }) {
  const isTyping = target === commandBox;
  const isEditing = isTyping && commandBox.value !== "";
  const direction = DIRECTIONS[key];
  if (altKey || (target === panel && key !== "Escape")) return undefined;
  if (ctrlKey || metaKey) {
    const shortcut = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    return shortcut && !isEditing ? () => report({ shortcut }) : undefined;
  }
  if (key === "Enter" || (key === " " && !isTyping)) {
    if (repeat) return () => {};
    return isTyping || controlOf(target) === "send" ? send : () => report("activate");
  }
  if (key === "Escape") return () => (isEditing ? ((commandBox.value = ""), report({ type: "" })) : report("back"));
  if (key === "PageUp" || key === "PageDown")
    return () => panel.scrollBy(0, panel.clientHeight * (key === "PageUp" ? -0.8 : 0.8));
  const isSideways = direction === "left" || direction === "right";
  if (!direction || (isEditing && isSideways)) return undefined;
  return () =>
    report(shiftKey && isSideways ? { shortcut: direction === "left" ? "earlier" : "later" } : { step: direction });
}
