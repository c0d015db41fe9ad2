/**
 * This module stores the user's preferences and recent tables in the browser. If the browser
 * forbids storage, they last only until the page is left.
 */

/**
 * @typedef {object} KnownTable A table at which this browser has had a seat.
 * @property {string} id
 * @property {string} game
 * @property {string[]} names
 * @property {"lobby" | "playing" | "over"} [stage]
 * @property {number} [time] The time of the table's last change, in milliseconds since 1970.
 */

/**
 * @typedef {object} Preferences The choices that this browser remembers between visits.
 * @property {string} language
 * @property {"light" | "dark" | null} theme The colour theme, or null to follow the system's.
 * @property {string} name
 * @property {string} game
 * @property {string} level
 * @property {number} opponents
 * @property {Record<string, import("../types.js").Rules>} rules The house rules, by game name.
 * @property {number | null} rounds
 * @property {KnownTable[]} tables The known tables, with the latest first.
 */

const KEY = "karty";

/**
 * Return the preferences saved in local storage, or none if they cannot be read.
 * @returns {Partial<Preferences>}
 */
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

/**
 * Apply these changes to the preferences, and save them in local storage.
 * @param {Partial<Preferences>} changes
 */
export function remember(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is unavailable, but the changes still hold until the page is left.
  }
}

const MOST_FINISHED_TABLES = 4;

/**
 * Add or update one table in the list of known tables, which is cut to `most` entries.
 * @param {string} id @param {Omit<KnownTable, "id"> | null} table Null removes the table.
 * @param {number} [most]
 */
export function rememberTable(id, table, most = Infinity) {
  rememberTables([id], table ? [{ id, ...table }] : [], most);
}

/**
 * Replace the known tables that have these `ids` with `replacements`, and keep at most `most`
 * tables in all. Finished games never push unfinished ones off the list.
 * @param {string[]} ids @param {KnownTable[]} replacements @param {number} [most]
 */
export function rememberTables(ids, replacements, most = Infinity) {
  const others = (stored().tables ?? preferences.tables).filter((each) => !ids.includes(each.id));
  const all = [...replacements, ...others].sort(
    (one, other) => (other.time ?? 0) - (one.time ?? 0),
  );
  const finished = all.filter((each) => each.stage === "over").slice(0, MOST_FINISHED_TABLES);
  remember({
    tables: [...all.filter((each) => each.stage !== "over"), ...finished].slice(0, most),
  });
}

/** @type {Map<string, unknown>} */
const inTab = new Map();

/**
 * Store a value that survives a reload, but not the closing of this tab.
 * @param {string} key @param {unknown} value
 */
export function keepInTab(key, value) {
  inTab.set(key, value);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Storage is unavailable, but the value still holds until the page is left.
  }
}

/**
 * Return the value that `keepInTab` stored under this key, or null if there is none.
 * @param {string} key @returns {any}
 */
export function keptInTab(key) {
  try {
    return inTab.has(key) ? inTab.get(key) : JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}
