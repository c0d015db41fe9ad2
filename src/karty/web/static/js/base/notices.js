/** Short messages: one kind to be seen, and one for screen readers alone. */

import { h } from "./dom.js";

const TOAST_MS = 2500;
const READING_MS_PER_LETTER = 45;
const MOST_ANNOUNCEMENTS = 10;
let timer = 0;

/** @param {string} text An empty one clears the last. */
export function toast(text) {
  const box = document.getElementById("toast");
  box?.replaceChildren(...(text ? [h("p", {}, text)] : []));
  clearTimeout(timer);
  timer = setTimeout(() => box?.replaceChildren(), TOAST_MS + text.length * READING_MS_PER_LETTER);
}

/** @param {unknown} error */
export function report(error) {
  toast(reasonOf(error));
}

/** @param {string} text */
export function announce(text) {
  const box = document.getElementById("announcer");
  box?.append(h("p", {}, text));
  if (box && box.childElementCount > MOST_ANNOUNCEMENTS) box.firstElementChild?.remove();
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
