/** The "How to play" dialog explains the rules in force, and how to use the table. */

/** @import { Paragraph, Rules } from "../types.js" */

import { gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { cardFace, parts } from "./cards.js";
import { rulebookFor } from "./rulebook.js";
import { rulesSummary } from "./rules.js";
import { openDialog } from "./shell.js";
import { button, withRedSuits } from "./widgets.js";

const MOST_PICTURES = 4;

/**
 * Draw the button that opens "How to play" for the game and rules that `inForce` returns.
 * @param {string} classes @param {() => {game: string, rules: Rules}} inForce
 */
export function howToButton(classes, inForce) {
  const open = () => openDialog(say("howto.title"), () => howTo(inForce()));
  return button(classes, [icon("help"), say("howto.title")], open, { key: "howto" });
}

/** Draw the contents of the "How to play" dialog. @param {{game: string, rules: Rules}} inForce */
function howTo({ game: name, rules }) {
  const game = gameNamed(name);
  const { book, trouble } = rulebookFor(name, rules);
  if (!book) return [trouble ?? h("p.muted", {}, say("page.loading"))];
  return [
    ...book.sections.map(({ heading, paragraphs }) => topic(heading, paragraphs.map(paragraph))),
    topic(say("lobby.rules"), [rulesSummary(game, rules)]),
  ];
}

/**
 * Draw one section of the dialog under its heading.
 * @param {string} heading @param {import("../base/dom.js").Child[]} content
 */
function topic(heading, content) {
  return h("section.topic", {}, h("h3", {}, heading), content);
}

/**
 * Draw one rule with pictures of its cards. If there are many, one of each rank is pictured.
 * @param {Paragraph} paragraph
 */
function paragraph({ text, cards }) {
  const isFirstOfRank = (/** @type {string} */ card, /** @type {number} */ at) =>
    parts(card).rank !== parts(cards[at - 1] ?? "").rank;
  const shown = cards.length > MOST_PICTURES ? cards.filter(isFirstOfRank) : cards;
  const pictures = shown.map((card) => cardFace(card));
  return h(
    ".rule",
    {},
    cards.length > 0 && h("span.pictures", { "aria-hidden": "true" }, pictures),
    h("p", {}, withRedSuits(text)),
  );
}
