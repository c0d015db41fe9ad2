/** What this browser remembers. Where storage is forbidden, it lasts until the page is left. */

/**
 * @typedef {object} Preferences
 * @property {string} language
 * @property {"light" | "dark" | null} theme Null follows the system.
 * @property {string} name
 * @property {string} game
 * @property {import("./types.js").Level} level
 * @property {number} opponents
 * @property {{id: string, game: string, names: string[]}[]} tables The latest first.
 */

const KEY = "karty";

/** @returns {Partial<Preferences>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {Preferences} */
export const preferences = {
  language: navigator.languages.find((tag) => /^(en|pl)\b/.test(tag))?.slice(0, 2) ?? "en",
  theme: null,
  name: "",
  game: "makao",
  level: "medium",
  opponents: 2,
  tables: [],
  ...stored(),
};

/** @param {Partial<Preferences>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // They still hold for this page.
  }
}

const MOST_TABLES = 4;

/** @param {string} id @param {{game: string, names: string[]} | null} table Null forgets it. */
export function rememberTable(id, table) {
  const others = (stored().tables ?? []).filter((each) => each.id !== id);
  remember({ tables: (table ? [{ id, ...table }, ...others] : others).slice(0, MOST_TABLES) });
}
