/** This module shows the faults of a game that is being reviewed. */

/** @import { Review } from "./review.js" */

/**
 * @typedef {object} Fault The failure of one seat's strategy.
 * @property {number} seat
 * @property {string} kind
 * @property {number} [step] The number of actions that had been taken before the fault, if any.
 * @property {string} [detail]
 * @property {string} [stand_in] The built-in player that took over the seat, if one did.
 */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { note } from "../parts/widgets.js";

/**
 * Draw the note on the table that marks a fault's step, or that disowns the seat's later moves.
 * @param {Fault} fault @param {Review} review @param {boolean} isNow
 */
export function faultNote(fault, { players, levels }, isNow) {
  const name = players[fault.seat]?.name ?? "";
  const content = isNow
    ? [
        h("b", {}, say("review.fault_here", { name, kind: say(`fault.${fault.kind}`) })),
        fault.detail && h("small", {}, say("review.reason", { reason: fault.detail })),
      ]
    : [`${say("review.not_chosen", { name })} `, standInText(fault, levels)];
  return note("fault", h("p", {}, content));
}

/**
 * Draw a fault with its reason, as a button that jumps to its step.
 * @param {Fault} fault @param {Review} review @param {() => void} goThere
 */
export function faultButton(fault, { players, levels }, goThere) {
  const [name, kind] = [players[fault.seat]?.name ?? "", say(`fault.${fault.kind}`)];
  return h(
    "button.mistake",
    { on: { click: goThere } },
    h(
      "span.fault",
      {},
      say("review.fault", { name, kind }),
      fault.detail && h("small.muted", {}, say("review.reason", { reason: fault.detail })),
      fault.stand_in && h("small.muted", {}, standInText(fault, levels)),
    ),
    h("span.moment", {}, h("b"), say("review.show"), icon("next")),
  );
}

/**
 * Return the sentence that says who played the seat after its fault.
 * @param {Fault} fault @param {Review["levels"]} levels
 */
function standInText({ stand_in }, levels) {
  if (!stand_in) return say("review.passes");
  const name = Object.hasOwn(levels, stand_in) ? say(`bot.${levels[stand_in]}`) : stand_in;
  return say("review.took_over", { name });
}
