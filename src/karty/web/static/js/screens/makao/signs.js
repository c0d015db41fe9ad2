/** This module marks a card with a small sign of what it does under the rules in force. */

/** @import { Functions } from "../../types.js" */

import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";

/** The card functions that have an icon, with the most important first. */
const ICONS = /** @type {const} */ (["wait", "skip", "cancel", "reverse", "back", "wild"]);

/**
 * Draw the sign of a card's most important function, or return an empty text if it has none.
 * @param {Functions | null} functions @param {string} card
 */
export function functionSign(functions, card) {
  const does = functions?.cards[card.replace("*", "")]?.does ?? {};
  const name = ICONS.find((each) => does[each]) ?? (does.open && "wild");
  let sign = name ? icon(name) : "";
  if (does.ask_rank || does.ask_suit) sign = "?";
  if (does.draw) sign = `+${does.draw}`;
  return sign && h("span.does", { "aria-hidden": "true" }, sign);
}
