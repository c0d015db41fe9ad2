/** What this browser remembers. Where storage is forbidden, it lasts until the page is left. */

/**
 * @typedef {object} KnownTable
 * @property {string} id
 * @property {string} game
 * @property {string[]} names
 * @property {"lobby" | "playing" | "over"} [stage]
 * @property {number} [time] Of its last change.
 */

/**
 * @typedef {object} Preferences
 * @property {string} language
 * @property {"light" | "dark" | null} theme Null follows the system.
 * @property {string} name
 * @property {string} game
 * @property {string} level
 * @property {number} opponents
 * @property {Record<string, import("../types.js").Rules>} rules By game.
 * @property {number | null} rounds
 * @property {KnownTable[]} tables The latest first.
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
  rules: {},
  rounds: null,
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

const MOST_FINISHED_TABLES = 4;

/**
 * @param {string} id @param {Omit<KnownTable, "id"> | null} table Null forgets it.
 * @param {number} [most]
 */
export function rememberTable(id, table, most = Infinity) {
  rememberTables([id], table ? [{ id, ...table }] : [], most);
}

/**
 * Put `news` in place of the tables with these `ids`. Finished games never push out the others.
 * @param {string[]} ids @param {KnownTable[]} news @param {number} [most]
 */
export function rememberTables(ids, news, most = Infinity) {
  const others = (stored().tables ?? preferences.tables).filter((each) => !ids.includes(each.id));
  const all = [...news, ...others].sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
  const finished = all.filter((each) => each.stage === "over").slice(0, MOST_FINISHED_TABLES);
  remember({
    tables: [...all.filter((each) => each.stage !== "over"), ...finished].slice(0, most),
  });
}

/** @type {Map<string, unknown>} */
const inTab = new Map();

/** What outlasts a reload, but not the tab. @param {string} key @param {unknown} value */
export function keepInTab(key, value) {
  inTab.set(key, value);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It still holds for this page.
  }
}

/** @param {string} key @returns {any} Null if there is nothing. */
export function keptInTab(key) {
  try {
    return inTab.has(key) ? inTab.get(key) : JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
