/** This module lists, on the home page, the tables at which this browser has a seat. */

/** @import { KnownTable } from "../base/preferences.js" */

import { request } from "../base/api.js";
import { gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { preferences, rememberTable, rememberTables } from "../base/preferences.js";
import { redraw } from "../parts/shell.js";
import { iconButton } from "../parts/widgets.js";

const SHOWN_AT_FIRST = 3;

/** Update the known tables from the server. If the request fails, the list stays as it was. */
export async function refreshTables() {
  const tables = preferences.tables.map((each) => each.id);
  if (!tables.length) return;
  const found = await request("/api/tables/summaries", JSON.stringify({ tables }))
    .then((response) => response.json())
    .catch(() => null);
  if (found) rememberTables(tables, found.tables);
  redraw();
}

/** Draw the list of tables whose game is under way or has not been dealt yet. */
export function unfinishedTables() {
  const at = (/** @type {string} */ stage) =>
    preferences.tables.filter((each) => (each.stage ?? "playing") === stage);
  return list("unfinished", [...at("playing"), ...at("lobby")]);
}

/** Draw the list of tables whose game is over. */
export function finishedTables() {
  return list(
    "finished",
    preferences.tables.filter((each) => each.stage === "over"),
  );
}

/**
 * Draw a titled list of tables, with all but the first few folded away.
 * @param {"unfinished" | "finished"} kind @param {KnownTable[]} tables
 */
function list(kind, tables) {
  if (!tables.length) return null;
  const rest = tables.slice(SHOWN_AT_FIRST);
  return h(
    `nav.panel.recent.${kind}`,
    { key: kind },
    h("h2", {}, say(`home.${kind}`)),
    tables.slice(0, SHOWN_AT_FIRST).map(row),
    rest.length > 0 &&
      h("details", {}, h("summary", {}, say("home.more", { count: rest.length })), rest.map(row)),
  );
}

/** Draw a link to one table, with a button that takes it off the list. @param {KnownTable} table */
function row({ id, game, names, stage = "playing", time }) {
  const when = new Intl.DateTimeFormat(preferences.language, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });
  const forget = () => {
    rememberTable(id, null);
    redraw();
  };
  return h(
    ".known",
    { key: id },
    h(
      "a",
      { href: `/t/${id}` },
      h("span", {}, h("strong", {}, gameNamed(game).title), ` ${names.join(", ")}`),
      h("small.muted", {}, say(`home.stage.${stage}`), time ? ` · ${when.format(time)}` : ""),
    ),
    iconButton("close", say("home.forget"), forget),
  );
}
