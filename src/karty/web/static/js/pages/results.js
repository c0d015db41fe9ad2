/** This module shows how a game ended, and what the players can do next. */

/** @import { Player, Send, State } from "../types.js" */

import { recordPath } from "../base/api.js";
import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, playerName } from "../parts/widgets.js";

/**
 * Return the sentence that says who won.
 * @param {Player[]} players @param {number[]} places @param {number | null} you
 */
export function verdict(players, places, you) {
  const winners = players.filter((_, seat) => places[seat] === 1);
  if (winners.length > 1) {
    return say("result.shared", { names: winners.map((each) => each.name).join(", ") });
  }
  if (you !== null && places[you] === 1) return say("result.you_win");
  return say("result.wins", { name: winners[0]?.name ?? "" });
}

/**
 * Draw the final places, with buttons for a rematch, the review and the game's record.
 * @param {string} table @param {State} state @param {number[]} places
 * @param {Element | null} clock The countdown to the rematch.
 * @param {Send} send
 */
export function resultPanel(table, state, places, clock, send) {
  const { players, you, number } = state;
  const isReady = you !== null && players[you]?.ready;
  const asking = players.filter((each) => each.ready).map((each) => each.name);
  const score = players.map((each) => `${each.name} ${each.wins}`);
  // Among friends the review opens in a new tab, so that they do not find the seat empty.
  const target = you !== null && !state.hints && "_blank";
  const ranked = players
    .map((player, seat) => ({ player, place: places[seat] ?? 0 }))
    .sort((one, other) => one.place - other.place);
  return h(
    "section.sheet.result",
    {},
    h("h2", { tabindex: -1, "data-focus": true }, verdict(players, places, you)),
    h(
      "ol.places",
      {},
      ranked.map(({ player, place }) => h("li", {}, h("b", {}, place), playerName(player))),
    ),
    number > 1 && h("p.muted", {}, `${say("table.score")}: ${score.join(", ")}`),
    asking.length > 0 &&
      h("p.muted", {}, say("result.ready", { names: asking.join(", ") }), " ", clock),
    h(
      ".buttons",
      {},
      you !== null &&
        button(".primary", say("result.rematch"), () => send({ type: "rematch" }), {
          shortcut: "R",
          disabled: isReady,
        }),
      h("a.button", { href: `/t/${table}/${number}#${you ?? 0}`, target }, say("result.review")),
      downloadLink(recordPath(table, number)),
    ),
    state.host && button(".quiet", say("result.reopen"), () => send({ type: "reopen" })),
  );
}

/** Draw the button that downloads a game's record from `href`. @param {string} href */
export function downloadLink(href) {
  const label = say("result.download");
  return h(
    "a.button",
    { href, download: true, "aria-label": label },
    icon("download"),
    say("result.record"),
  );
}
