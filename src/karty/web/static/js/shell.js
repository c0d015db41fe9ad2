/** The frame around every page: the bar on top, the language and the theme. */

/** @import { Page } from "./types.js" */

import { suitSign } from "./cards.js";
import { loadCatalogue, say } from "./catalogue.js";
import { h, patch } from "./dom.js";
import { keepingFocus } from "./keyboard.js";
import { animated } from "./motion.js";
import { toast } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { button, iconButton } from "./widgets.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", redraw);

/** @type {Page | null} */
let current = null;

/** @param {Page} page */
export function show(page) {
  current = page;
  redraw();
}

export function redraw() {
  const root = document.getElementById("app");
  if (!root || !current) return;
  document.documentElement.dataset.theme = theme();
  const content = [bar(), current.draw()];
  keepingFocus(() => animated(() => patch(root, content)));
}

/** Change what the browser remembers, and show it. @param {Parameters<typeof remember>[0]} changes */
export function prefer(changes) {
  remember(changes);
  redraw();
}

function theme() {
  return preferences.theme ?? (systemIsDark.matches ? "dark" : "light");
}

function bar() {
  const language = preferences.language === "pl" ? "en" : "pl";
  const other = theme() === "dark" ? "light" : "dark";
  return h(
    "header.bar",
    {},
    h("a.brand", { href: "/" }, suitSign("D"), "karty"),
    button(".quiet", say("page.other_language"), () => translate(language), { lang: language }),
    iconButton(other === "dark" ? "moon" : "sun", say(`page.${other}`), () =>
      prefer({ theme: other }),
    ),
  );
}

/** @param {string} language */
async function translate(language) {
  try {
    await loadCatalogue(language);
  } catch {
    return toast(say("page.unreachable"));
  }
  prefer({ language });
  current?.translate?.();
}
