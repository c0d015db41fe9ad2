/**
 * This module fetches and caches rulebooks. A rulebook is the server's explanation of a set of
 * house rules, together with what each card does under them.
 */

/** @import { Rulebook, Rules, RulesEdit } from "../types.js" */

import { request } from "../base/api.js";
import { reasonOf } from "../base/notices.js";
import { preferences } from "../base/preferences.js";
import { redraw } from "./shell.js";
import { failure } from "./widgets.js";

/**
 * The cached rulebooks. An entry is null while it is being fetched, and an error message if the
 * request failed.
 * @type {Map<string, Rulebook | string | null>}
 */
const books = new Map();
/** The rulebook that was last shown for each game. @type {Map<string, Rulebook>} */
const lastShown = new Map();

/**
 * Return the cache key of the rulebook for these rules in the current language.
 * @param {string} game @param {Rules} rules
 */
function keyOf(game, rules) {
  return JSON.stringify([preferences.language, game, rules]);
}

/**
 * Have the server apply an edit to these rules, and return the resulting rulebook. Throw an error
 * if the server refuses the edit.
 * @param {string} game @param {Rules} rules @param {RulesEdit} edit
 */
export async function fetchRulebook(game, rules, { rules: changes, card }) {
  const response = await request("/api/rules", JSON.stringify({ game, rules, changes, card }));
  /** @type {Rulebook} */
  const book = await response.json();
  books.set(keyOf(game, book.rules), book);
  return book;
}

/**
 * Return the cached rulebook for these rules as `book`, or an error message with a retry button as
 * `trouble`. A missing rulebook is fetched, and the page is redrawn when it arrives. Until then the
 * game's previous rulebook is returned, so that a form does not flicker.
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
