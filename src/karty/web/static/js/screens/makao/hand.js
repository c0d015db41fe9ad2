/** The cards at the bottom of the table. */

/** @import { Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */
/** @import { Composer } from "./composer.js" */

import { cardFace, cardName, held } from "../../cards.js";
import { say } from "../../catalogue.js";
import { h } from "../../dom.js";

/** @param {Scene<View>} scene @param {number} seat @param {Composer} composer */
export function hand(scene, seat, composer) {
  const { view, you, legal, advised, players } = scene;
  const cards = view.hands?.[seat] ?? view.hand;
  const playable = new Set(composer.next(legal).map(held));

  /** @param {string} card @param {number} at */
  const draw = (card, at) => {
    // With two decks a hand can hold the same card twice.
    const place = `${card}#${at - cards.indexOf(card)}`;
    const motion = { key: place, "data-anchor": `card:${card}`, "data-from": "stock" };
    if (you === null || scene.turn === null) return cardFace(card, motion);
    const order = composer.chosen.indexOf(place) + 1;
    const fits = !order && playable.has(card);
    const shown = composer.choices?.actions[order - 1] ?? card; // A chosen joker has its name.
    const name = cardName(shown);
    return cardFace(shown, {
      ...motion,
      is: { playable: fits, advised: advised.map(held).includes(card) },
      "data-order": order || null,
      "aria-pressed": String(order > 0),
      "aria-label": fits ? say("makao.playable", { name }) : name,
      on: { click: () => composer.tap(card, place, legal) },
    });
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
