// Real HTML over the canvas, for screen readers, fingers and phone keyboards. It holds no rules:
// src/app/web/mirror.rs describes the screen, and this only shows it.

import { element } from "./elements.js";
import { followPlace } from "./history.js";

/**
 * @typedef {[left: number, top: number, width: number, height: number]} Bounds
 * @typedef {{id: string, role: keyof typeof TAGS, on: boolean | null, row: number | null, plays: boolean,
 *   label: string, bounds: Bounds, scrolls: boolean, enabled: boolean}} Control
 * @typedef {{width: number, controls: Control[], scroller: Bounds, scroll: number, scrollLimit: number,
 *   depth: number, room: string | null, game: string | null, device: string, focus: string, clearings: number, cursor: string, background: string, ink: string}} Screen
 */

const TAGS = {
  heading: "h2",
  text: "p",
  button: "button",
  move: "button",
  drop: "button",
  cell: "div",
  area: "div",
  textbox: "input",
};
const ANNOUNCEMENTS_KEPT = 8;

/** Elements last as long as they are on the screen, so that the focus and the reader's place do. */
let /** @type {Map<string, HTMLElement>} */ elements = new Map();
let /** @type {Map<string, HTMLElement>} */ previous = new Map();
let /** @type {Screen | undefined} */ shown;
/** How far the panel was scrolled when the page and the game last agreed. */
let agreedScroll = 0;

export const panel = create("section", { id: "panel", "aria-label": "Panel" });
export const commandBox = /** @type {HTMLInputElement} */ (
  create("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    enterkeyhint: "send",
  })
);

/**
 * @param {EventTarget | null} target
 * @returns {string | undefined} The id of the control that an event reached.
 */
export function controlOf(target) {
  return target instanceof HTMLElement ? target.dataset.control : undefined;
}

/** @returns {string | undefined} The device that the game takes the player to be using. */
export function deviceInUse() {
  return shown?.device;
}

/** @returns {boolean} Whether the player, and not the game, has moved the panel. */
export function takeScrolling() {
  const hasMoved = panel.scrollTop !== agreedScroll;
  agreedScroll = panel.scrollTop;
  return hasMoved;
}

/** @param {string} words */
export function announce(words) {
  // A new paragraph is spoken even when its words are the same as the last.
  const log = element("announcements");
  log.append(Object.assign(create("p", {}), { textContent: words }));
  if (log.childElementCount > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}

/** @param {string} description */
export function show(description) {
  const /** @type {Screen} */ screen = JSON.parse(description);
  const root = element("controls");
  root.style.transform = `scale(${document.documentElement.clientWidth / screen.width})`;
  place(panel, screen.scroller);
  // With no button in it, the panel itself must take the focus, to be scrolled by keys.
  panel.tabIndex = screen.controls.some(({ scrolls, role }) => scrolls && TAGS[role] === "button") ? -1 : 0;
  panel.style.setProperty("--length", `${screen.scroller[3] + screen.scrollLimit}px`);
  document.documentElement.style.setProperty("--background", screen.background);
  document.documentElement.style.setProperty("--ink", screen.ink);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", screen.background);

  [previous, elements] = [elements, new Map()];
  const /** @type {Map<HTMLElement, Set<HTMLElement>>} */ children = new Map();
  for (const path of screen.controls.map((control) => [root, ...containersOf(control), elementFor(control, screen)])) {
    path
      .slice(1)
      .forEach((child, index) => children.set(path[index], (children.get(path[index]) ?? new Set()).add(child)));
  }
  children.forEach((wanted, parent) => arrange(parent, wanted));

  if (Math.abs(screen.scroll - agreedScroll) > 1) {
    panel.scrollTop = screen.scroll;
    agreedScroll = panel.scrollTop;
  }
  // Pressing a button that then goes away leaves the focus nowhere.
  if (screen.focus !== shown?.focus || document.activeElement === document.body) {
    elements.get(screen.focus)?.focus({ preventScroll: true });
  }
  if (shown && screen.clearings !== shown.clearings) commandBox.value = "";
  if (!shown) element("loading").hidden = true;
  shown = screen;
  followPlace({ depth: screen.depth, room: screen.room, game: screen.game });
}

/**
 * @param {Control} control
 * @returns {HTMLElement[]} From the outside in.
 */
function containersOf({ id, role, row, scrolls }) {
  if (role === "cell") {
    return [kept("#grid", "div", { role: "grid", "aria-label": "Board" }), kept(`#row-${row}`, "div", { role: "row" })];
  }
  if (role === "move") return [panel, kept("#moves", "ol", { "aria-label": "Moves" }), kept(`#${id}`, "li", {})];
  return scrolls ? [panel] : [];
}

/**
 * @param {Control} control
 * @param {Screen} screen
 * @returns {HTMLElement}
 */
function elementFor({ id, role, on, row, plays, label, bounds, scrolls, enabled }, screen) {
  if (role === "textbox") previous.set(id, commandBox);
  const node = kept(id, TAGS[role], role === "cell" ? { role: "gridcell" } : {});
  node.className = "control";
  node.dataset.control = id;
  node.toggleAttribute("data-plays", plays);
  node.ariaHidden = role === "area" ? "true" : null;
  const [left, top] = scrolls ? screen.scroller : [0, 0];
  place(node, [bounds[0] - left, bounds[1] - top, bounds[2], bounds[3]]);
  if (role === "textbox") node.ariaLabel = label;
  else if (node.textContent !== label) node.textContent = label;
  node.ariaDisabled = enabled ? null : "true";
  node[role === "move" ? "ariaCurrent" : "ariaPressed"] = on === null ? null : String(on);
  // The board is one stop for Tab.
  if (row !== null) node.tabIndex = id === screen.cursor ? 0 : -1;
  else if (id === screen.focus && ["heading", "text"].includes(role)) node.tabIndex = -1;
  return node;
}

/**
 * @param {string} key
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @returns {HTMLElement}
 */
function kept(key, tag, attributes) {
  const old = elements.get(key) ?? previous.get(key);
  // Two screens may give one id to controls of different kinds.
  const node = old?.localName === tag ? old : create(tag, attributes);
  elements.set(key, node);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @returns {HTMLElement}
 */
function create(tag, attributes) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/**
 * Moves no child that is already in its place, since that would drop the focus.
 * @param {HTMLElement} parent
 * @param {Set<Element>} wanted
 */
function arrange(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  [...wanted].forEach(
    (child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null),
  );
}

/**
 * @param {HTMLElement} node
 * @param {Bounds} bounds
 */
function place(node, bounds) {
  const [left, top, width, height] = bounds.map((length) => `${length}px`);
  Object.assign(node.style, { left, top, width, height });
}
