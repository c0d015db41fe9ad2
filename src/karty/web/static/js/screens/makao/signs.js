/** A small sign on a card for what it does under the rules in force. */

/** @import { Functions } from "../../types.js" */

import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";

/** The one that matters most comes first. */
const ICONS = /** @type {const} */ (["wait", "skip", "cancel", "reverse", "back", "wild"]);

/** @param {Functions | null} functions @param {string} card */
export function functionSign(functions, card) {
  const does = functions?.cards[card.replace("*", "")]?.does ?? {};
  const name = ICONS.find((each) => does[each]) ?? (does.open && "wild");
  let sign = name ? icon(name) : "";
  if (does.ask_rank || does.ask_suit) sign = "?";
  if (does.draw) sign = `+${does.draw}`;
  return sign && h("span.does", { "aria-hidden": "true" }, sign);
}
