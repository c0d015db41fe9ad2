/** What the server says of a set of rules: their words, and what each card does. */

/** @import { Rulebook, Rules, RulesEdit } from "../types.js" */

import { request } from "../base/api.js";
import { reasonOf } from "../base/notices.js";
import { preferences } from "../base/preferences.js";
import { redraw } from "./shell.js";
import { failure } from "./widgets.js";

/** Null while it is fetched, and the reason if that failed. @type {Map<string, Rulebook | string | null>} */
const books = new Map();
/** The last that was shown for each game. @type {Map<string, Rulebook>} */
const lastShown = new Map();

/** @param {string} game @param {Rules} rules */
function keyOf(game, rules) {
  return JSON.stringify([preferences.language, game, rules]);
}

/** The rules after an edit; a refusal is thrown. @param {string} game @param {Rules} rules @param {RulesEdit} edit */
export async function fetchRulebook(game, rules, { rules: changes, card }) {
  const response = await request("/api/rules", JSON.stringify({ game, rules, changes, card }));
  /** @type {Rulebook} */
  const book = await response.json();
  books.set(keyOf(game, book.rules), book);
  return book;
}

/**
 * The page is redrawn when it arrives. Until then the game's last one stands in, so that a form
 * does not blink.
 * @param {string} game @param {Rules} rules
 * @returns {{book: Rulebook | undefined, trouble: Element | null}}
 */
export function rulebookFor(game, rules) {
  const key = keyOf(game, rules);
  if (!books.has(key)) {
    books.set(key, null);
    fetchRulebook(game, rules, {})
      .catch(reasonOf)
      .then((found) => books.set(key, found))
      .then(redraw);
  }
  const found = books.get(key);
  if (typeof found === "string") {
    return { book: undefined, trouble: failure(found, () => books.delete(key) && redraw()) };
  }
  if (found) lastShown.set(game, found);
  return { book: lastShown.get(game), trouble: null };
}
