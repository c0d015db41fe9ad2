/** This module draws the form that sets the cards' functions, that is, what each card does. */

/** @import { CardChange, Functions } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { cardChip, parts, rankIndex, SUIT_ORDER, suitSign } from "./cards.js";
import { redraw } from "./shell.js";
import { button, segments } from "./widgets.js";

/** The rank and suit that are selected in the form. An empty suit means all four suits. */
const picked = { rank: "", suit: "" };

/**
 * Change the selected rank or suit, and redraw the page.
 * @param {Partial<typeof picked>} changes
 */
function pick(changes) {
  Object.assign(picked, changes);
  redraw();
}

/**
 * Draw the form in which the user picks a rank, and perhaps a suit, and sets those cards'
 * functions.
 * @param {Functions} functions @param {(change: CardChange) => void} change
 */
export function functionsForm(functions, change) {
  const names = Object.keys(functions.cards);
  const ranks = [...new Set(names.map((card) => parts(card).rank))];
  const rank = ranks.includes(picked.rank) ? picked.rank : (ranks[0] ?? "");
  const cards = SUIT_ORDER.filter((suit) => [suit, ""].includes(picked.suit)).map(
    (suit) => functions.cards[rank + suit]?.does ?? {},
  );
  const suitName = (/** @type {string} */ suit) =>
    suit
      ? h("span.chip", { role: "img", "aria-label": say(`suit.${suit}`) }, suitSign(suit))
      : say("functions.all");
  const controls = functions.choices.map((choice) => {
    const values = cards.map((does) => does[choice.name] ?? 0);
    const value = new Set(values).size > 1 ? null : (values[0] ?? 0);
    return control(choice, value, (value) =>
      change({ cards: rank + picked.suit, function: choice.name, value }),
    );
  });
  return h(
    ".functions",
    {},
    segments(say("functions.rank"), ranks, rank, rankIndex, (rank) => pick({ rank })),
    segments(say("functions.suit"), ["", ...SUIT_ORDER], picked.suit, suitName, (suit) =>
      pick({ suit }),
    ),
    h(".toggles", {}, controls),
    functionsSummary(functions),
  );
}

/**
 * Draw the control for one card function: a toggle button, or a drop-down list if the function
 * takes a number.
 * @param {Functions["choices"][number]} choice
 * @param {number | null} value The current value, or null if the selected cards differ in it.
 * @param {(value: number) => void} set
 */
function control({ name, labels }, value, set) {
  if (labels.length === 1) {
    const pressed = value === null ? "mixed" : String(value > 0);
    return button("", labels[0] ?? "", () => set(value ? 0 : 1), {
      key: name,
      "aria-pressed": pressed,
    });
  }
  const options = [say(`functions.no_${name}`), ...labels].map((label, at) =>
    h("option", { value: at, selected: at === value }, label),
  );
  return h(
    "select",
    {
      key: name,
      "aria-label": say(`functions.${name}`),
      is: { set: value !== 0 },
      on: { change: ({ target }) => set(Number(target.value)) },
    },
    value === null && h("option", { selected: true, disabled: true }, say("functions.mixed")),
    options,
  );
}

/**
 * Draw the list of the cards that do something. If all four cards of a rank do the same, they
 * share one line.
 * @param {Functions} functions
 */
export function functionsSummary({ cards }) {
  const lines = Object.entries(cards).flatMap(([card, { is_special, text }]) => {
    const { rank, suit } = parts(card);
    const isWholeRank = SUIT_ORDER.every((each) => cards[rank + each]?.text === text);
    if (!is_special || (isWholeRank && suit !== SUIT_ORDER[0])) return [];
    const sign = isWholeRank ? h("span.chip.suit-S", {}, rankIndex(rank)) : cardChip(card);
    return h("li", { key: card }, sign, h("span", {}, text));
  });
  return h("ul.doings", {}, lines);
}
