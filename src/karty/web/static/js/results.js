/** What lies over the middle of the table: a hint, or how the game ended. And the running score. */

/** @import { Estimate, Player, State } from "./types.js" */

import { recordPath } from "./api.js";
import { gameNamed, say } from "./catalogue.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { avatar, button, chanceBar, iconButton, playerName, playerNote } from "./widgets.js";

/** @param {State} state @param {Estimate[]} estimates @param {() => void} close */
export function hintPanel(state, estimates, close) {
  return h(
    "section.sheet.hint",
    {},
    h(
      "header",
      {},
      h("h2", {}, say(`${gameNamed(state.game).area}.chances`)),
      iconButton("close", say("table.close"), close, { shortcut: "Escape" }),
    ),
    estimates.map(chanceBar),
  );
}

/** @param {Player[]} players @param {number[]} places @param {number | null} you */
export function verdict(players, places, you) {
  const winners = players.filter((_, seat) => places[seat] === 1);
  if (winners.length > 1) {
    return say("result.shared", { names: winners.map((each) => each.name).join(", ") });
  }
  if (you !== null && places[you] === 1) return say("result.you_win");
  return say("result.wins", { name: winners[0]?.name ?? "" });
}

/**
 * @param {string} table @param {State} state @param {number[]} places
 * @param {(command: object) => void} send
 */
export function resultPanel(table, state, places, send) {
  const { players, you, number } = state;
  const isReady = you !== null && players[you]?.ready;
  const asking = players.filter((each) => each.ready).map((each) => each.name);
  const score = players.map((each) => `${each.name} ${each.wins}`);
  // Friends must not find the seat empty while its player looks at the review.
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
    asking.length > 0 && h("p.muted", {}, say("result.ready", { names: asking.join(", ") })),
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

/** @param {string} href */
export function downloadLink(href) {
  const label = say("result.download");
  return h(
    "a.button.square",
    { href, download: true, title: label, "aria-label": label },
    icon("download"),
  );
}

/** @param {State} state */
export function scorePanel({ game, number, players, you }) {
  return h(
    "section.panel.score",
    {},
    h("h1", {}, say(`game.${game}.title`), h("small", {}, say("table.game_number", { number }))),
    h(
      "ul.players",
      { "aria-label": say("table.score") },
      players.map((player, seat) =>
        h(
          "li",
          { key: player.name },
          avatar(player),
          playerName(player),
          h("small.muted", {}, seat === you ? say("table.you") : playerNote(player)),
          h("b.wins", { title: say("table.score") }, player.wins),
        ),
      ),
    ),
    you === null && h("p.muted", {}, say("table.watching")),
  );
}
