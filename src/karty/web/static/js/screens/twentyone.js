/** Oczko and Blackjack: a row of cards for each seat, in the order of play. */

/** @import { Controls, Player, Scene } from "../types.js" */

/**
 * @typedef {object} View
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} settled Whether the round shown is over; the next may have begun.
 * @property {View | null} [next] That next round, while nothing has happened in it.
 * @property {Record<string, number>} pips Of the cards that have no number.
 * @property {number[]} points
 * @property {{cards: string[], total: number | null, status: string | null}[]} hands
 */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { cardBack, cardFace, rankIndex } from "../parts/cards.js";
import { avatar, button, latest, playerName, playerNote, turnText } from "../parts/widgets.js";

export default class TwentyOneScreen {
  /** The last round whose result the player has put away. */
  #roundSeen = 0;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  reset() {}

  /** @param {Scene<View>} given */
  draw(given) {
    const { next, round } = given.view;
    const scene = next && round === this.#roundSeen ? { ...given, view: next } : given;
    const { view, legal, you, turn, players, advised } = scene;
    const isAsked = legal.length > 0;
    const goOn = () => {
      this.#roundSeen = round;
      this.#controls.redraw();
    };
    /** @param {string} action @param {string} classes @param {string} shortcut */
    const choice = (action, classes, shortcut) =>
      button(classes, say(`twentyone.${action}`), () => this.#controls.move([action]), {
        key: action,
        shortcut,
        is: { advised: advised.includes(action) },
        disabled: !legal.includes(action),
      });
    const prompt = view.settled && turn !== null ? say("twentyone.round_over") : turnText(scene);
    const told = scene.events.filter((event) => event.kind !== "round");
    // Nothing can be decided while the cards of the last round are on the table.
    const buttons =
      isAsked && view.settled
        ? [button(".primary", say("twentyone.next_round"), goOn, { key: "next", shortcut: "N" })]
        : [scene.hintButton, choice("stand", "", "S"), choice("take", ".primary", "T")];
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
        scene.notes,
        latest(view.round === round ? told : [], "score"),
        h(".prompt", { is: { yours: isAsked } }, h("p", {}, prompt), scene.clock),
      ),
      you !== null && turn !== null && h(".actions", {}, buttons),
    );
  }
}

/** @param {Scene<View>} scene @param {number} seat @param {Player} player */
function row({ view, turn, you }, seat, player) {
  const { cards = [], total = null, status = null } = view.hands[seat] ?? {};
  const note = (!player.bot || player.fault || player.vacated) && playerNote(player);
  const name = playerName(seat === you ? { name: say("twentyone.you") } : player);
  const points = say("twentyone.points", { count: view.points[seat] ?? 0 });
  return h(
    "li.row",
    { key: seat, "aria-current": seat === turn && !view.settled && "true", "data-status": status },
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
