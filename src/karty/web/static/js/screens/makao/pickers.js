/** This module draws the panels in which a player chooses a demand, or what a joker stands for. */

/** @import { Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */
/** @import { Composer } from "./composer.js" */

import { say } from "../../base/catalogue.js";
import { h } from "../../base/dom.js";
import { cardChip, parts, rankIndex, SUIT_ORDER, suitSign } from "../../parts/cards.js";
import { button, iconButton } from "../../parts/widgets.js";

/**
 * Draw the panel for naming a joker or making a demand, or return null if neither is due.
 * @param {Scene<View>} scene @param {Composer} composer
 */
export function picker({ view, legal, advised }, composer) {
  const { joker, choices, isDemanding } = composer;
  const demands = isDemanding ? choices?.demands : view.phase === "demand" && legal;

  /** @param {string} action @param {Element | string} label @param {() => void} pick */
  const option = (action, label, pick) =>
    button(".pick", label, pick, { key: action, is: { advised: advised.includes(action) } });

  if (joker) {
    const bySuit = SUIT_ORDER.map((suit) =>
      joker.names.filter((name) => parts(name).suit === suit),
    );
    const names = bySuit
      .flat()
      .map((name) =>
        option(name, cardChip(name.slice(1)), () => composer.nameJoker(name, joker.place)),
      );
    return sheet("joker", names, composer);
  }
  if (!demands) return null;
  const asks = demands.map((ask) =>
    option(ask, demandSign(ask.replace("ask:", "")), () => composer.send([ask])),
  );
  return sheet("demand", asks, composer);
}

/** Draw the sign of a demand, which is a suit, a rank or "none". @param {string} demand */
export function demandSign(demand) {
  if (demand === "none") return h("span.nothing", {}, say("makao.nothing"));
  const isSuit = SUIT_ORDER.includes(demand);
  return h(
    "span.demand",
    { role: "img", "aria-label": say(`${isSuit ? "suit" : "rank"}.${demand}`) },
    isSuit ? suitSign(demand) : rankIndex(demand),
  );
}

/**
 * Draw a panel of options over the centre of the table, with a title and a cancel button.
 * @param {"joker" | "demand"} kind @param {Element[]} options @param {Composer} composer
 */
function sheet(kind, options, composer) {
  const title = say(`makao.pick_${kind}`);
  options[0]?.setAttribute("data-focus", "");
  return h(
    `section.sheet.picker.for-${kind}`,
    { key: kind, role: "dialog", "aria-label": title },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", say("table.cancel"), () => composer.cancel(), { shortcut: "Escape" }),
    ),
    h(".picks", { "data-arrows": true }, options),
  );
}
