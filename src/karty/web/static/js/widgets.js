/** Parts that several pages and screens share. */

/** @import { Estimate, GameEvent, Player, Scene } from "./types.js" */

import { say } from "./catalogue.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @type {import("./types.js").Level[]} */
export const LEVELS = ["easy", "medium", "hard"];
const LOG_LINES = 80;

/**
 * @param {string} classes Each with its dot: ".primary.large".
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
 * @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} click
 * @param {Parameters<typeof button>[3]} [properties]
 */
export function iconButton(name, label, click, properties = {}) {
  return button(".square", icon(name), click, { "aria-label": label, title: label, ...properties });
}

/**
 * One of a few values, all in sight.
 * @template T
 * @param {string} label @param {T[]} values @param {T} current
 * @param {(value: T) => string} name @param {(value: T) => void} choose
 */
export function segments(label, values, current, name, choose) {
  const segment = (/** @type {T} */ value) =>
    button("", name(value), () => choose(value), { "aria-pressed": String(value === current) });
  return h(".segments", { role: "group", "aria-label": label }, values.map(segment));
}

/** @param {Player} player */
export function avatar(player) {
  const letters = [...player.name];
  const hue = letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
  return h(
    "span.avatar",
    { vars: { hue }, "aria-hidden": "true", is: { gone: player.presence === "gone" } },
    player.bot || player.presence === "replaced" ? icon("bot") : letters[0]?.toUpperCase(),
  );
}

/** A name that cannot turn the text around it. @param {Player} player */
export function playerName(player) {
  return h("bdi.name", { title: player.name }, player.name);
}

/** What is worth knowing of a player besides the name. @param {Player} player */
export function playerNote(player) {
  if (player.bot) return say(`bot.${player.bot}`);
  return player.presence && player.presence !== "here" ? say(`presence.${player.presence}`) : "";
}

/** Whose turn it is, in words. @param {Scene} scene */
export function turnText({ turn, you, players }) {
  if (turn === null) return say("table.over");
  if (turn === you) return say("table.your_turn");
  return say("table.turn_of", { name: players[turn]?.name ?? "" });
}

/** A text with its hearts and diamonds in red. @param {string | null} text */
function withRedSuits(text) {
  return (text ?? "").split(/([♥♦])/).map((part, at) => (at % 2 ? h("span.red", {}, part) : part));
}

/**
 * The latest sentence about the game; if that is of the kind `together`, all such in a row.
 * @param {GameEvent[]} events @param {string} [together]
 */
export function latest(events, together) {
  const told = events.filter((event) => event.text);
  const inRow = told.length - 1 - told.findLastIndex((event) => event.kind !== together);
  const texts = told.slice(-Math.max(inRow, 1)).map((event) => event.text);
  return h("p.latest", {}, texts.join(" · "));
}

/** What has happened, the latest on top. @param {GameEvent[]} events */
export function eventLog(events) {
  const told = events.filter((event) => event.text).slice(-LOG_LINES);
  return h(
    "section.panel.log",
    {},
    h("h2", {}, say("table.log")),
    h(
      "ol",
      { reversed: true, tabindex: 0, "aria-label": say("table.log") },
      told
        .reverse()
        .map(({ n, seat, text }) =>
          h("li", { key: n, is: { aside: seat === null } }, withRedSuits(text)),
        ),
    ),
  );
}

/** A move with its chance, as a bar. @param {Omit<Estimate, "move">} estimate */
export function chanceBar({ text, chance, odds }) {
  const [percent, margin] = odds.split(" ");
  return h(
    "span.chance",
    { vars: { chance } },
    h("span", {}, withRedSuits(text)),
    h("b", {}, percent, margin && h("small", {}, ` ${margin}`)),
  );
}

/** A page that has only something to say. @param {string} text */
export function notice(text) {
  return h(
    "main.notice",
    {},
    h("p", { role: "status" }, text),
    h("a.button.primary", { href: "/" }, say("page.home")),
  );
}
