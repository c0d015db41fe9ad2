/** This module shows short pop-up messages, and makes announcements for screen readers. */

import { h } from "./dom.js";

const TOAST_MS = 2500;
const READING_MS_PER_LETTER = 45;
const MOST_ANNOUNCEMENTS = 10;
let timer = 0;

/**
 * Show a pop-up message for long enough to read it.
 * @param {string} text An empty text clears the current message.
 */
export function toast(text) {
  const box = document.getElementById("toast");
  box?.replaceChildren(...(text ? [h("p", {}, text)] : []));
  clearTimeout(timer);
  timer = setTimeout(() => box?.replaceChildren(), TOAST_MS + text.length * READING_MS_PER_LETTER);
}

/** Show an error's message as a pop-up. @param {unknown} error */
export function report(error) {
  toast(reasonOf(error));
}

/**
 * Have screen readers read out this text, which is not shown on the screen.
 * @param {string} text
 */
export function announce(text) {
  const box = document.getElementById("announcer");
  box?.append(h("p", {}, text));
  if (box && box.childElementCount > MOST_ANNOUNCEMENTS) box.firstElementChild?.remove();
}

/** Return the message of an error, or any other thrown value as text. @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
