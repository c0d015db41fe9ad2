/**
 * This module draws cards from their notation: `7H`, `*` for a joker, and `*7H` for a joker played
 * as 7♥.
 */

import { say } from "../base/catalogue.js";
import { drawing, h } from "../base/dom.js";

/** @type {Record<string, string>} */
const SUITS = {
  H: "M12 22.5C9 18 1.5 14 1.5 7.8A5.5 5.5 0 0 1 12 5.6a5.5 5.5 0 0 1 10.5 2.2C22.5 14 15 18 12 22.5z",
  D: "M12 .5Q16 7 21 12q-5 5-9 11.5Q8 17 3 12 8 7 12 .5z",
  C: "M12 1a5 5 0 0 1 4 8 5 5 0 1 1-2.9 7.2c.2 3 1 5 2.9 6.8H8c1.9-1.8 2.7-3.8 2.9-6.8A5 5 0 1 1 8 9a5 5 0 0 1 4-8z",
  S: "M12 .5c3 5 10 8.5 10 13.7a4.9 4.9 0 0 1-8.9 2.7c.2 2.6 1.1 4.5 2.9 6.1H8c1.8-1.6 2.7-3.5 2.9-6.1A4.9 4.9 0 0 1 2 14.2C2 9 9 5.5 12 .5z",
};
const STAR = "M12 1l3.1 7.2 7.9.7-6 5.2 1.8 7.7L12 17.7l-6.8 4.1L7 14.1 1 8.9l7.9-.7z";

/**
 * The SVG paths of a crown, a tiara, a shield and a jester's cap, for court cards and the joker.
 * @type {Record<string, string>}
 */
const EMBLEMS = {
  K: "M11 0h2v2h2v2h-2v3l3.5 5L23 6l-2.5 12h-17L1 6l6.5 6L11 7V4H9V2h2zM3.5 19.5h17V23h-17z",
  Q: "M12 2a2 2 0 1 0 .01 0zM2.5 6.5a1.7 1.7 0 1 0 .01 0zM21.5 6.5a1.7 1.7 0 1 0 .01 0zM12 7q1 7 4 7t5-3l-2 7.5q-7-2-14 0L3 11q2 3 5 3t4-7zM5 20q7-2 14 0v3q-7-2-14 0z",
  J: "M12 1q4 3 9.5 3v6L12 5.5 2.5 10V4Q8 4 12 1zM12 8.3l9.3 4.4Q20 20 12 23.5 4 20 2.7 12.7z",
  "*": "M12 1a1.7 1.7 0 1 0 .01 0zM2 13a1.7 1.7 0 1 0 .01 0zM22 13a1.7 1.7 0 1 0 .01 0zM12 5q2.5 3 2.7 6C17 7 22 8 22.5 12q-4.5-1-4.5 6.5H6Q6 11 1.5 12C2 8 7 7 9.3 11Q9.5 8 12 5zM6 20h12v3H6z",
};

export const SUIT_ORDER = Object.keys(SUITS);

/**
 * Split a card's notation into its rank, its suit and whether it is a joker. A joker that has not
 * been named has an empty rank and suit.
 * @param {string} card
 */
export function parts(card) {
  const name = card.replace("*", "");
  return { rank: name.slice(0, -1), suit: name.slice(-1), isJoker: name !== card };
}

/**
 * Return the card in the hand that an action plays: `*` for `*7H`, and otherwise the action itself.
 * @param {string} action
 */
export function held(action) {
  return action.startsWith("*") ? "*" : action;
}

/**
 * Return a rank as it is printed in a card's corner. In Polish, J and Q are W and D.
 * @param {string} rank
 */
export function rankIndex(rank) {
  return /\d/.test(rank) ? rank : say(`index.${rank}`);
}

/** Draw a suit's symbol, or the joker's star if `suit` is empty. @param {string} suit */
export function suitSign(suit) {
  return drawing(SUITS[suit] ?? STAR, `suit suit-${suit || "joker"}`);
}

/** Return a card's name in words, for screen readers. @param {string} card */
export function cardName(card) {
  const { rank, suit, isJoker } = parts(card);
  if (!suit) return say("card.joker");
  const name = say("card.name", { face: say(`rank.${rank}`), colour: say(`suit.${suit}`) });
  return isJoker ? say("card.joker_as", { name }) : name;
}

/**
 * Draw a card face up.
 * @param {string} card
 * @param {Parameters<typeof h>[1]} [properties] If these include `on`, the card is a button.
 * @param {import("../base/dom.js").Child} [sign] A sign for the corner, under the rank and suit.
 */
export function cardFace(card, properties = {}, sign = null) {
  const { rank, suit, isJoker } = parts(card);
  const emblem = EMBLEMS[isJoker ? "*" : rank];
  return h(
    `${properties.on ? "button" : "span"}.card.suit-${suit || "joker"}`,
    { role: !properties.on && "img", "aria-label": cardName(card), ...properties },
    h(
      "span.index",
      { is: { wide: rank === "10" } },
      suit ? h("b", {}, rankIndex(rank)) : null,
      suitSign(suit),
    ),
    emblem ? drawing(emblem, `pip ${isJoker ? "suit-joker" : "court"}`) : pip(suit),
    sign,
  );
}

/** Draw the large suit symbol on the face of a card. @param {string} suit */
function pip(suit) {
  return drawing(SUITS[suit] ?? STAR, "pip");
}

/** Draw a card face down. @param {Parameters<typeof h>[1]} [properties] */
export function cardBack(properties = {}) {
  return h("span.card.back", { "aria-hidden": "true", ...properties });
}

/** Draw a card small enough to fit in a line of text. @param {string} card */
export function cardChip(card) {
  const { rank, suit, isJoker } = parts(card);
  return h(
    `span.chip.suit-${suit || "joker"}`,
    { role: "img", "aria-label": cardName(card) },
    isJoker && suitSign(""),
    suit ? [rankIndex(rank), suitSign(suit)] : null,
  );
}
