/** This module draws the small components that several pages and screens share. */

/** @import { Estimate, GameEvent, Player, Scene } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";

const OWN_BOT = "own:";
const LOG_LINES = 80;

/**
 * Draw a button. The property `shortcut` names a key that presses it.
 * @param {string} classes Extra CSS classes, each with its dot, as in ".primary.large".
 * @param {string | Element | (string | Element)[]} label
 * @param {(event: MouseEvent) => void} click
 * @param {Parameters<typeof h>[1] & {shortcut?: string}} [properties]
 */
export function button(classes, label, click, { shortcut, ...properties } = {}) {
  const showsKey = shortcut?.length === 1;
  return h(
    `button.button${classes}`,
    { type: "button", "aria-keyshortcuts": shortcut, on: { click }, ...properties },
    label,
    showsKey && h("kbd", { "aria-hidden": "true" }, shortcut),
  );
}

/**
 * Draw a square button that shows only an icon, with `label` as its tooltip.
 * @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} click
 * @param {Parameters<typeof button>[3]} [properties]
 */
export function iconButton(name, label, click, properties = {}) {
  return button(".square", icon(name), click, { "aria-label": label, title: label, ...properties });
}

/**
 * Draw a row of buttons that chooses one of a few values, with the current value pressed.
 * @template T
 * @param {string} label @param {T[]} values @param {T} current
 * @param {(value: T) => string | Element} name @param {(value: T) => void} choose
 */
export function segments(label, values, current, name, choose) {
  const segment = (/** @type {T} */ value) =>
    button("", name(value), () => choose(value), { "aria-pressed": String(value === current) });
  return h(".segments", { role: "group", "aria-label": label }, values.map(segment));
}

/**
 * Draw a player's avatar: their initial or a bot icon, in a colour derived from their name.
 * @param {Player} player
 */
export function avatar(player) {
  const letters = [...player.name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return h(
    "span.avatar",
    { vars: { hue }, "aria-hidden": "true", is: { gone: player.presence === "gone" } },
    player.bot || player.presence === "replaced" ? icon("bot") : letters[0]?.toUpperCase(),
  );
}

/**
 * Draw a player's name, isolated so that right-to-left letters cannot reorder nearby text.
 * @param {Player} player
 */
export function playerName(player) {
  return h("bdi.name", {}, player.name);
}

/** Draw the "host" label if this player is the host. @param {Player} player */
export function hostMark(player) {
  return player.host && h("span.host", {}, say("table.host"));
}

/**
 * Return the label of a bot's strength, or the name of one of the server's custom bots.
 * @param {string} level
 */
export function levelName(level) {
  return level.startsWith(OWN_BOT) ? level.slice(OWN_BOT.length) : say(`level.${level}`);
}

/**
 * Return a short status to show beside a player's name, such as "away" or "easy bot".
 * @param {Player} player
 */
export function playerNote(player) {
  if (player.fault) return say("bot.failed", { kind: say(`fault.${player.fault}`) });
  if (player.vacated) return say("presence.vacated");
  if (player.bot) return say(player.bot.startsWith(OWN_BOT) ? "bot.own" : `bot.${player.bot}`);
  return player.presence && player.presence !== "here" ? say(`presence.${player.presence}`) : "";
}

/**
 * Return the sentences that say how a custom bot failed at a table, and who took over.
 * @param {Player} player
 */
export function faultText({ name, fault }) {
  return say("bot.took_over", { name, kind: say(`fault.${fault}`) });
}

/**
 * Return the sentence that says whose turn it is, or that the game is over.
 * @param {Scene} scene
 */
export function turnText({ turn, you, players }) {
  if (turn === null) return say("table.over");
  if (turn === you) return say("table.your_turn");
  return say("table.turn_of", { name: players[turn]?.name ?? "" });
}

/**
 * Split a text into pieces to draw, with its heart and diamond symbols in red.
 * @param {string | null} text
 */
export function withRedSuits(text) {
  return (text ?? "").split(/([♥♦])/).map((part, at) => (at % 2 ? h("span.red", {}, part) : part));
}

/**
 * Draw the sentence of the latest event. If the latest events in a row are all of the kind
 * `together`, draw all their sentences.
 * @param {GameEvent[]} events @param {string} [together]
 */
export function latest(events, together) {
  const withText = events.filter((event) => event.text);
  const inRow = withText.length - 1 - withText.findLastIndex((event) => event.kind !== together);
  const texts = withText.slice(-Math.max(inRow, 1)).map((event) => event.text);
  return h("p.latest", {}, texts.join(" · "));
}

/** Draw the log of the game's recent events, with the latest on top. @param {GameEvent[]} events */
export function eventLog(events) {
  const withText = events.filter((event) => event.text).slice(-LOG_LINES);
  return h(
    "section.panel.log",
    {},
    h("h2", {}, say("table.log")),
    h(
      "ol",
      { reversed: true, tabindex: 0, "aria-label": say("table.log") },
      withText
        .reverse()
        .map(({ n, seat, text }) =>
          h("li", { key: n, is: { aside: seat === null } }, withRedSuits(text)),
        ),
    ),
  );
}

/**
 * Draw a move with its figure, such as its chance to win, as a bar. A `reason` follows the move.
 * @param {Omit<Estimate, "move">} estimate @param {string} [reason]
 */
export function chanceBar({ text, share, figure }, reason) {
  const [value, margin] = figure.split(" ");
  return h(
    "span.chance",
    { vars: { chance: share } },
    h("span", {}, withRedSuits(text), reason && h("i.reason", {}, ` – ${reason}`)),
    h("b", {}, value, margin && h("small", {}, ` ${margin}`)),
  );
}

/**
 * Draw a note on the table. It takes up its own space, and so covers no card or button.
 * @param {string} kind @param {...(import("../base/dom.js").Child | Element[])} content
 */
export function note(kind, ...content) {
  return h(`section.note.${kind}`, { key: kind }, ...content);
}

/**
 * Draw the reason why a request failed, with a button to try again.
 * @param {string} reason @param {() => void} retry
 */
export function failure(reason, retry) {
  return h(
    ".failure",
    {},
    h("p", { role: "status" }, reason),
    button("", say("page.retry"), retry),
  );
}

/**
 * Draw a page that holds only a message and a link home. With `isWaiting`, it appears only if the
 * wait is long.
 * @param {string} text @param {{retry?: () => void, isWaiting?: boolean}} [options]
 */
export function notice(text, { retry, isWaiting } = {}) {
  return h(
    "main.notice",
    { key: `notice${isWaiting}`, is: { waiting: isWaiting } },
    h("p", { role: "status" }, text),
    retry && button("", say("page.retry"), retry),
    h("a.button.primary", { href: "/" }, say("page.home")),
  );
}
