/** Oczko and Blackjack: a row of cards for each seat, in the order of play. */

/** @import { Controls, Player, Scene } from "../types.js" */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} settled Whether the round shown is over; the next may have begun.
 * @property {Record<string, number>} pips Of the cards that have no number.
 * @property {number[]} points
 * @property {{cards: string[], total: number | null, status: string | null}[]} hands
 */

import { cardBack, cardFace, rankIndex } from "../cards.js";
import { say } from "../catalogue.js";
import { h } from "../dom.js";
import { avatar, button, latest, playerName, playerNote, turnText } from "../widgets.js";

export default class TwentyOneScreen {
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  reset() {}

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { view, legal, you, turn, players } = scene;
    const isAsked = legal.length > 0;
    /** @param {string} action @param {string} classes @param {string} shortcut */
    const choice = (action, classes, shortcut) =>
      button(classes, say(`twentyone.${action}`), () => this.#controls.move([action]), {
        key: action,
        shortcut,
        disabled: !legal.includes(action),
      });
    const prompt = isAsked && view.settled ? say("twentyone.new_round") : turnText(scene);
    const told = scene.events.filter((event) => event.kind !== "round");
    return h(
      "section.felt.twentyone",
      {},
      h(
        "header",
        {},
        h("h2", {}, say("twentyone.round", { round: view.round, rounds: view.rounds })),
        h(
          "p.pips",
          {},
          Object.entries(view.pips).map(([rank, pips]) =>
            h("span", {}, `${rankIndex(rank)}=${pips}`),
          ),
        ),
        cardBack({ "data-anchor": "stock" }),
      ),
      h(
        "ol.rows",
        { is: { crowded: players.length > 4 } },
        players.map((player, seat) => row(scene, seat, player)),
      ),
      h(".middle", {}, scene.overlay),
      h(
        ".status",
        {},
        latest(told, "score"),
        h(".prompt", { is: { yours: isAsked } }, h("p", {}, prompt)),
      ),
      you !== null &&
        turn !== null &&
        h(
          ".actions",
          {},
          scene.hintButton,
          choice("stand", "", "S"),
          choice("take", ".primary", "T"),
        ),
    );
  }
}

/** @param {Scene<View>} scene @param {number} seat @param {Player} player */
function row({ view, turn, you }, seat, player) {
  const { cards = [], total = null, status = null } = view.hands[seat] ?? {};
  const note = !player.bot && playerNote(player);
  const name = playerName(seat === you ? { name: say("twentyone.you") } : player);
  const points = say("twentyone.points", { count: view.points[seat] ?? 0 });
  return h(
    "li.row",
    { key: seat, "aria-current": seat === turn && "true", "data-status": status },
    h(
      ".who",
      {},
      avatar(player),
      h("span", {}, name, h("small", {}, points, note && ` · ${note}`)),
    ),
    h(
      ".taken",
      { vars: { count: cards.length } },
      cards.map((card) => cardFace(card, { key: `${view.round}${card}`, "data-from": "stock" })),
      // How many cards a closed hand holds is not told.
      status === "done" && cardBack({ "data-from": "stock" }),
    ),
    h(
      ".total",
      {},
      total !== null &&
        h("b", { role: "img", "aria-label": say("twentyone.total", { total }) }, total),
      status && h("small", {}, say(`twentyone.status.${status}`)),
    ),
  );
}
