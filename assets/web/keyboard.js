// Keys and the command box. What each key means is the table of src/app/bindings.rs.

import { element } from "./elements.js";
import { commandBox, controlOf, panel } from "./mirror.js";
import { report } from "./reports.js";

/**
 * @typedef {import("./reports.js").Report} Report
 * @typedef {{key: string, command: boolean, shift: boolean, when: string, gesture: Report}} Binding
 */

/** @param {Binding[]} bindings */
export function listenToKeys(bindings) {
  element("controls").addEventListener("focusin", (event) => {
    const id = controlOf(event.target);
    if (id) report({ focus: id });
  });
  commandBox.addEventListener("input", () => report({ type: commandBox.value }));
  window.addEventListener("keydown", (event) => onKey(event, bindings));
  window.addEventListener("paste", onPaste);
}

/**
 * The box is emptied here and now, since the next key may come before the next frame.
 * @param {Report} press
 */
export function sendCommand(press) {
  report({ type: commandBox.value }, press);
  commandBox.value = "";
}

/**
 * Moving the focus is not enough, since Firefox has already chosen where the text goes.
 * @param {ClipboardEvent} event
 */
function onPaste(event) {
  if (event.target === commandBox || !commandBox.isConnected) return;
  event.preventDefault();
  commandBox.focus();
  commandBox.value += event.clipboardData?.getData("text").replaceAll(/\s+/g, " ") ?? "";
  report({ type: commandBox.value });
}

/**
 * @param {KeyboardEvent} event
 * @param {Binding[]} bindings
 */
function onKey(event, bindings) {
  if (event.isComposing) return;
  report({ using: "keyboard" });
  const gesture = bindings.find((binding) => applies(binding, event))?.gesture;
  if (!gesture) {
    if (/^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) commandBox.focus();
    return;
  }
  // With the focus on the panel, the browser scrolls it.
  if (event.target === panel && gesture !== "escape") return;
  event.preventDefault();
  if (typeof gesture === "object" && "type" in gesture) commandBox.value = "";
  if (gesture !== "activate") report(gesture);
  else if (event.repeat) return;
  else if (event.target === commandBox || controlOf(event.target) === "send") sendCommand(push("command", event));
  else report(push(null, event));
}

/**
 * @param {string | null} control
 * @param {KeyboardEvent} event
 */
function push(control, event) {
  return { push: { control, by: event.key, time: event.timeStamp / 1000 } };
}

/**
 * Keys that the browser handles itself, such as Tab and F11, never apply.
 * @param {Binding} binding
 * @param {KeyboardEvent} event
 */
function applies(binding, { key, code, target, altKey, ctrlKey, metaKey, shiftKey }) {
  const [command, isTyping] = [ctrlKey || metaKey, target === commandBox];
  const isEditing = isTyping && commandBox.value !== "";
  // On a layout with no Latin letters, a shortcut goes by where its key is.
  const name = command ? (/^[!-~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase() : key;
  const isNow = { always: true, "not-typing": !isTyping, editing: isEditing, "not-editing": !isEditing }[binding.when];
  return isNow && !altKey && binding.key === name && binding.command === command && binding.shift === shiftKey;
}
