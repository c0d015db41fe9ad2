/** This module draws the centre of the table: the stock, the pile and any pending effect. */

/** @import { Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */

import { say } from "../../base/catalogue.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { cardBack, cardChip, cardFace, cardName, held } from "../../parts/cards.js";
import { demandSign } from "./pickers.js";

const TILTS = [-7, 5, -2, 8, -5, 2, -9, 4];

/**
 * Draw the centre of the table. A tap on the stock calls `draw`, unless that is null.
 * @param {Scene<View>} scene @param {(() => void) | null} draw
 */
export function centre(scene, draw) {
  const { stock_size: count, effect, direction } = scene.view;
  const stock = h(
    "button.stock",
    {
      "aria-label": say("makao.stock", { count }),
      "data-anchor": "stock",
      disabled: !draw,
      is: { empty: !count },
      on: draw ? { click: draw } : {},
    },
    cardBack(),
    h("span.count", {}, count),
  );
  const reversal = h("p.reversed", {}, icon("reverse"), say("makao.reversed"));
  return h(
    ".centre",
    {},
    stock,
    pile(scene),
    h(".pendings", {}, scene.turn === null ? [] : pending(effect), direction < 0 && reversal),
  );
}

/**
 * Draw a small copy of the top card and the pending effect, for when a panel covers the centre.
 * @param {View} view
 */
export function glance({ pile, effect }) {
  return h(".glance", { "aria-hidden": "true" }, cardChip(pile.at(-1) ?? ""), pending(effect));
}

/** Draw the top few cards of the pile, each at its own tilt. @param {Scene<View>} scene */
function pile({ view, events, near }) {
  const player = events.findLast((event) => event.kind === "play")?.seat;
  const cards = view.pile.map((card, at) => {
    const depth = view.pile_size - view.pile.length + at;
    return cardFace(card, {
      key: `${depth}${card}`,
      "data-from": `${player === near ? `card:${held(card)} ` : ""}seat:${player}`,
      vars: { tilt: TILTS[depth % TILTS.length] ?? 0, under: view.pile.length - 1 - at },
    });
  });
  const label = say("makao.top", { name: cardName(view.pile.at(-1) ?? "") });
  return h(".pile", { role: "img", "aria-label": label }, cards);
}

/**
 * Draw a label for each part of the pending effect: cards to draw, turns to wait, and a demand.
 * @param {View["effect"]} effect
 */
function pending({ draw, wait, backwards, demand }) {
  /** @param {string} kind @param {Element | string} sign @param {string} text */
  const token = (kind, sign, text) =>
    h(`p.pending.${kind}`, { key: `${kind}${draw}${wait}${demand}` }, h("b", {}, sign), " ", text);
  const direction = backwards ? `, ${say("makao.pending.backwards")}` : "";
  return [
    draw > 0 &&
      token("penalty", `+${draw}`, say("makao.pending.draw", { count: draw }) + direction),
    wait > 0 && token("wait", `${wait}`, say("makao.pending.wait", { count: wait })),
    demand && token("demanded", demandSign(demand), say("makao.pending.demand")),
  ];
}
