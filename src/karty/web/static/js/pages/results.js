/** This module shows how a game ended, and what the players can do next. */

/** @import { Player, Send, State } from "../types.js" */

import { recordPath } from "../base/api.js";
import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { button, faultText, playerName } from "../parts/widgets.js";
import { isMember } from "./players.js";

/**
 * Return the sentence that says who won.
 * @param {Player[]} players @param {number[]} places @param {number | null} you
 */
export function verdict(players, places, you) {
  const winners = players.filter((_, seat) => places[seat] === 1).map(asFinished);
  if (winners.length > 1) {
    return say("result.shared", { names: winners.map((each) => each.name).join(", ") });
  }
  if (you !== null && places[you] === 1) return say("result.you_win");
  return say("result.wins", { name: winners[0]?.name ?? "" });
}

/**
 * Return the player as they finished the game. A bot finished it for one who had left.
 * @param {Player} player
 */
function asFinished(player) {
  return player.left_early ? { name: say("result.bot_for", { name: player.name }) } : player;
}

/**
 * Draw the final places, with buttons for a rematch, the review and the game's record.
 * @param {string} table @param {State} state @param {number[]} places
 * @param {Element | null} clock The countdown to the rematch.
 * @param {Send} send
 */
export function resultPanel(table, state, places, clock, send) {
  const { players, you, number } = state;
  const name = you === null ? state.queued : players[you]?.name;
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
      ranked.map(({ player, place }) =>
        h("li", {}, h("b", {}, place), playerName(asFinished(player))),
      ),
    ),
    players.filter((each) => each.fault).map(faultLine),
    number > 1 && h("p.muted", {}, `${say("table.score")}: ${score.join(", ")}`),
    state.ready.length > 0 && h("p.muted.awaited", {}, rematchText(state, name), " ", clock),
    h(
      ".buttons",
      {},
      name &&
        button(".primary", say("result.rematch"), () => send({ type: "rematch" }), {
          shortcut: "R",
          disabled: state.ready.includes(name),
        }),
      h("a.button", { href: `/t/${table}/${number}#${you ?? 0}`, target }, say("result.review")),
      downloadLink(recordPath(table, number)),
    ),
    state.host && button(".quiet", say("result.reopen"), () => send({ type: "reopen" })),
  );
}

/** Draw how a custom bot failed, and who took over. @param {Player} player */
function faultLine(player) {
  const reason = say("review.reason", { reason: player.fault_reason ?? "" });
  return h("p.fault", {}, faultText(player), h("small.muted", {}, reason));
}

/**
 * Return the sentences that say who wants a rematch, who is awaited, and when it starts.
 * @param {State} state @param {string | null | undefined} own This user's name.
 */
function rematchText({ ready, awaited, timed, patience }, own) {
  const asking = say("result.ready", { names: ready.join(", ") });
  if (!awaited.length) return asking;
  const names = awaited.map((name) => (name === own ? say("table.you") : name));
  const params = { names: names.join(", "), count: patience };
  return `${asking} ${timed ? say("result.awaited", params) : say("result.awaited_idle", params)}`;
}

/**
 * Draw the button that skips to the result, or return null unless only bots are left in the game.
 * @param {State} state @param {Send} send
 */
export function hurryButton(state, send) {
  const { only_bots, hurried, number } = state;
  if (!only_bots || !isMember(state)) return null;
  const label = say(hurried ? "result.hurrying" : "result.hurry");
  return button(".primary", label, () => send({ type: "hurry", number }), {
    key: "hurry",
    disabled: hurried,
  });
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
