/** This module draws the hand at the bottom of the table. */

/** @import { Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */
/** @import { Composer } from "./composer.js" */

import { say } from "../../base/catalogue.js";
import { h } from "../../base/dom.js";
import { cardFace, cardName, held } from "../../parts/cards.js";
import { functionSign } from "./signs.js";

/**
 * Draw this seat's cards. For a player in a running game they are buttons, marked if they are
 * playable or chosen.
 * @param {Scene<View>} scene @param {number} seat @param {Composer} composer
 */
export function hand(scene, seat, composer) {
  const { view, you, legal, advised, players, functions } = scene;
  const cards = view.hands?.[seat] ?? view.hand;
  const playable = new Set(composer.next(legal).map(held));

  /** Draw the card at index `at` of the hand. @param {string} card @param {number} at */
  const draw = (card, at) => {
    // With two decks a hand can hold the same card twice.
    const place = `${card}#${at - cards.indexOf(card)}`;
    const motion = { key: place, "data-anchor": `card:${card}`, "data-from": "stock" };
    const is = { advised: advised.map(held).includes(card) };
    if (you === null || scene.turn === null) {
      return cardFace(card, { ...motion, is }, functionSign(functions, card));
    }
    const order = composer.marked.indexOf(place) + 1;
    const fits = !order && playable.has(card);
    // A chosen joker is shown as the card that it stands for.
    const shown = composer.choices?.actions[order - 1] ?? card;
    const name = cardName(shown);
    const properties = {
      ...motion,
      is: { ...is, playable: fits },
      "data-order": order || null,
      "aria-pressed": String(order > 0),
      "aria-label": fits ? say("makao.playable", { name }) : name,
      on: { click: () => composer.tap(card, place, legal) },
    };
    return cardFace(shown, properties, functionSign(functions, shown));
  };

  const owner = players[seat]?.name ?? "";
  return h(
    ".hand",
    {
      role: "group",
      "aria-label": you === null ? say("makao.hand_of", { name: owner }) : say("makao.hand"),
      "data-arrows": you !== null,
      "data-anchor": `seat:${seat}`,
      vars: { count: cards.length },
    },
    cards.map(draw),
  );
}
