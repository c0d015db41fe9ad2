/** The catalogue holds the games on offer and the page's messages, in the reader's language. */

/** @import { Catalogue, Game } from "../types.js" */

import { preferences } from "./preferences.js";

/** @type {Catalogue} */
export const catalogue = {
  words: {},
  games: [],
  clocks: [],
  longest_name: 0,
  most_tables: 0,
  record_bytes: 0,
};

/**
 * Fill `catalogue` from the server, with its messages in this language.
 * @param {string} language
 */
export async function loadCatalogue(language) {
  const response = await fetch(`/api/catalogue?lang=${language}`);
  if (!response.ok) throw new Error(response.statusText);
  Object.assign(catalogue, await response.json());
  document.documentElement.lang = language;
}

/**
 * Return the game with this name, or the first game if there is no such game.
 * @param {string} name
 */
export function gameNamed(name) {
  return /** @type {Game} */ (
    catalogue.games.find((game) => game.name === name) ?? catalogue.games[0]
  );
}

/**
 * Return the message `web.CODE` in the current language, with its blanks filled. The blank `count`
 * chooses the plural form. An unknown code is returned as it is.
 * @param {string} code @param {Record<string, string | number>} [blanks]
 */
export function say(code, blanks = {}) {
  let entry = catalogue.words[`web.${code}`] ?? code;
  if (typeof entry !== "string") {
    entry = entry[new Intl.PluralRules(preferences.language).select(Number(blanks.count))] ?? code;
  }
  return entry.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}
