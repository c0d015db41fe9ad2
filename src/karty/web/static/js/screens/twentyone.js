/** This module draws the screen of Oczko and Blackjack. */

/** @import { Controls, Player, Scene } from "../types.js" */

/**
 * @typedef {object} View What one seat may know of a game of Oczko or Blackjack.
 * @property {number} round
 * @property {number} rounds
 * @property {boolean} settled Whether the round shown is over; the next may have begun.
 * @property {View | null} [next] The view of the next round, while nothing has happened in it.
 * @property {Record<string, number>} pips The values of the jack, queen, king and ace.
 * @property {number[]} points
 * @property {{cards: string[], total: number | null, status: string | null}[]} hands
 */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { cardBack, cardFace, rankIndex } from "../parts/cards.js";
import { avatar, button, latest, playerName, playerNote, turnText } from "../parts/widgets.js";

const TIME_TO_READ_A_RESULT_MS = 2500;

/** A `TwentyOneScreen` draws a row of cards for each seat, in the order of play. */
export default class TwentyOneScreen {
  /** The last round whose result is no longer shown. */
  #roundSeen = 0;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** Do nothing: a move is a single action here, so there is never a partial move to forget. */
  reset() {}

  /**
   * Take a finished round off the table after a while, unless this player is to begin the next.
   * With closed cards, nothing else would tell the page that the next round is under way.
   * @param {Scene<View>} scene
   */
  update({ view, legal }) {
    if (!view.next || legal.length) return;
    setTimeout(() => this.#dismiss(view.round), TIME_TO_READ_A_RESULT_MS);
  }

  /** Stop showing the result of this round. @param {number} round */
  #dismiss(round) {
    this.#roundSeen = Math.max(this.#roundSeen, round);
    this.#controls.redraw();
  }

  /**
   * Draw the game. A finished round stays on the table until it is dismissed.
   * @param {Scene<View>} given
   */
  draw(given) {
    const { next, round } = given.view;
    const scene = next && round === this.#roundSeen ? { ...given, view: next } : given;
    const { view, legal, you, turn, players, advised } = scene;
    const isAsked = legal.length > 0;
    const goOn = () => this.#dismiss(round);
    /**
     * Draw the button that makes this action.
     * @param {string} action @param {string} classes @param {string} shortcut
     */
    const choice = (action, classes, shortcut) =>
      button(classes, say(`twentyone.${action}`), () => this.#controls.move([action]), {
        key: action,
        shortcut,
        is: { advised: advised.includes(action) },
        disabled: !legal.includes(action),
      });
    const prompt = view.settled && turn !== null ? say("twentyone.round_over") : turnText(scene);
    const shownEvents = scene.events.filter((event) => event.kind !== "round");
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
        { is: { crowded: players.length > 4 }, vars: { seats: players.length } },
        players.map((player, seat) => row(scene, seat, player)),
      ),
      h(".middle", {}, scene.overlay),
      h(
        ".status",
        {},
        scene.notes,
        latest(view.round === round ? shownEvents : [], "score"),
        h(".prompt", { is: { yours: isAsked } }, h("p", {}, prompt), scene.clock),
      ),
      scene.hurryButton && h(".actions", {}, scene.hurryButton),
      you !== null && turn !== null && h(".actions", {}, buttons),
    );
  }
}

/**
 * Draw one seat's row: the player, their points, their cards and their total.
 * @param {Scene<View>} scene @param {number} seat @param {Player} player
 */
function row({ view, turn, you }, seat, player) {
  const { cards = [], total = null, status = null } = view.hands[seat] ?? {};
  const note = (!player.bot || player.fault || player.vacated) && playerNote(player);
  const name = playerName(seat === you ? { name: say("twentyone.you") } : player);
  const points = say("twentyone.points", { count: view.points[seat] ?? 0 });
  return h(
    "li.row",
    {
      key: seat,
      is: { own: seat === you },
      "aria-current": seat === turn && !view.settled && "true",
      "data-status": status,
    },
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
      // A hidden hand is drawn as one card back, because its size is secret.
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
