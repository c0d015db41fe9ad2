/** Parts that several pages and screens share. */

/** @import { Estimate, GameEvent, Player, Scene } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";

const OWN_BOT = "own:";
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
 * @param {(value: T) => string | Element} name @param {(value: T) => void} choose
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
  return h("bdi.name", {}, player.name);
}

/** @param {Player} player */
export function hostMark(player) {
  return player.host && h("span.host", {}, say("table.host"));
}

/** A strength, or the name of one of the server's own bots. @param {string} level */
export function levelName(level) {
  return level.startsWith(OWN_BOT) ? level.slice(OWN_BOT.length) : say(`level.${level}`);
}

/** What is worth knowing of a player besides the name. @param {Player} player */
export function playerNote(player) {
  if (player.fault) return say("bot.failed", { kind: say(`fault.${player.fault}`) });
  if (player.vacated) return say("presence.vacated");
  if (player.bot) return say(player.bot.startsWith(OWN_BOT) ? "bot.own" : `bot.${player.bot}`);
  return player.presence && player.presence !== "here" ? say(`presence.${player.presence}`) : "";
}

/** Whose turn it is, in words. @param {Scene} scene */
export function turnText({ turn, you, players }) {
  if (turn === null) return say("table.over");
  if (turn === you) return say("table.your_turn");
  return say("table.turn_of", { name: players[turn]?.name ?? "" });
}

/** A text with its hearts and diamonds in red. @param {string | null} text */
export function withRedSuits(text) {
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

/** A move with its figure, as a bar. @param {Omit<Estimate, "move">} estimate */
export function chanceBar({ text, share, figure }) {
  const [value, margin] = figure.split(" ");
  return h(
    "span.chance",
    { vars: { chance: share } },
    h("span", {}, withRedSuits(text)),
    h("b", {}, value, margin && h("small", {}, ` ${margin}`)),
  );
}

/**
 * Words on the table. They take a place of their own, and so cover no card or button.
 * @param {string} kind @param {...(import("../base/dom.js").Child | Element[])} content
 */
export function note(kind, ...content) {
  return h(`section.note.${kind}`, { key: kind }, ...content);
}

/** Why a request failed, with a way to make it again. @param {string} reason @param {() => void} retry */
export function failure(reason, retry) {
  return h(
    ".failure",
    {},
    h("p", { role: "status" }, reason),
    button("", say("page.retry"), retry),
  );
}

/**
 * A page that has only something to say. One that `isWaiting` shows only if the wait is long.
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
