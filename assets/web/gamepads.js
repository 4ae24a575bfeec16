// Bevy reads the pads only during a frame. This watches them, and asks for one when they change.

import { wake } from "./reports.js";

/** Milliseconds between looks, with a pad and without. */
const ATTENTIVE = 8;
const DROWSY = 500;

let last = "";

// Under a permissions policy it throws, and on plain HTTP it may be missing. Bevy survives neither.
try {
  navigator.getGamepads();
} catch {
  navigator.getGamepads = () => [];
}

export function listenToGamepads() {
  const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
  const state = pads
    .map((pad) => [pad.buttons.map((button) => button.pressed), pad.axes.map((axis) => Math.round(axis * 8))])
    .join();
  if (state !== last) wake();
  last = state;
  setTimeout(listenToGamepads, pads.length > 0 ? ATTENTIVE : DROWSY);
}
