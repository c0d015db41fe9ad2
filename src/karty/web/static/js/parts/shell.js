/**
 * This module draws the frame around every page: the top bar, with its switches for the language
 * and the theme, and the modal dialog.
 */

/** @import { Page } from "../types.js" */

import { loadCatalogue, say } from "../base/catalogue.js";
import { h, patch } from "../base/dom.js";
import { keepingFocus } from "../base/keyboard.js";
import { animated } from "../base/motion.js";
import { toast } from "../base/notices.js";
import { preferences, remember } from "../base/preferences.js";
import { suitSign } from "./cards.js";
import { button, iconButton } from "./widgets.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", redraw);

/** @type {Page | null} */
let current = null;

/** Replace the current page with this one. @param {Page} page */
export function show(page) {
  current?.leave?.();
  current = page;
  redraw();
}

/**
 * The title of the open dialog and the function that draws it, or null if none is open.
 * @type {{title: string, draw: () => Element[]} | null}
 */
let opened = null;
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("dialog"));

/**
 * Open a modal dialog over the page, which keeps updating behind it.
 * @param {string} title @param {() => Element[]} draw
 */
export function openDialog(title, draw) {
  opened = { title, draw };
  redraw();
  dialog.showModal();
  dialog.scrollTop = 0;
}

/**
 * Ask the user to confirm something that cannot be undone, and call `act` if they agree.
 * @param {string} title @param {string} text @param {() => void} act
 */
export function confirmed(title, text, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const cancel = () => button("", say("table.cancel"), () => dialog.close());
  openDialog(title, () => [
    h("p", {}, text),
    h(".buttons", {}, cancel(), button(".primary", title, agree)),
  ]);
}

dialog.addEventListener("close", () => {
  if (!dialog.open) opened = null;
});

/** Draw the open dialog's header and body. @param {NonNullable<typeof opened>} opened */
function dialogContent({ title, draw }) {
  const close = iconButton("close", say("table.close"), () => dialog.close());
  return [h("header", {}, h("h2", { id: "dialog-title" }, title), close), ...draw()];
}

/** Draw the current page and any open dialog again, changing only the elements that differ. */
export function redraw() {
  const root = document.getElementById("app");
  if (!root || !current) return;
  document.documentElement.dataset.theme = theme();
  const content = [topBar(), current.draw()];
  keepingFocus(() => animated(() => patch(root, content)));
  if (opened) patch(dialog, dialogContent(opened));
}

/**
 * Save these changes to the preferences, and redraw the page.
 * @param {Parameters<typeof remember>[0]} changes
 */
export function prefer(changes) {
  remember(changes);
  redraw();
}

/** Return the colour theme that the user chose, or else the system's. */
function theme() {
  return preferences.theme ?? (systemIsDark.matches ? "dark" : "light");
}

/** Draw the top bar: the home link, the page's own tools, and the language and theme switches. */
function topBar() {
  const language = preferences.language === "pl" ? "en" : "pl";
  const other = theme() === "dark" ? "light" : "dark";
  return h(
    "header.bar",
    {},
    h("a.brand", { href: "/" }, suitSign("D"), "karty"),
    current?.tools?.(),
    button(".quiet", say("page.other_language"), () => translate(language), { lang: language }),
    iconButton(other === "dark" ? "moon" : "sun", say(`page.${other}`), () =>
      prefer({ theme: other }),
    ),
  );
}

/**
 * Switch the whole page to this language, or show an error if its messages cannot be loaded.
 * @param {string} language
 */
async function translate(language) {
  try {
    await loadCatalogue(language);
  } catch {
    return toast(say("page.unreachable"));
  }
  prefer({ language });
  current?.translate?.();
}
