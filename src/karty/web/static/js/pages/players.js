/** Who sits at a table, and what can be done about it: in the lobby and beside a game. */

/** @import { Player, Send, State } from "../types.js" */

import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { preferences, remember } from "../base/preferences.js";
import { optionRow } from "../parts/rules.js";
import { confirmed } from "../parts/shell.js";
import { avatar, button, hostMark, iconButton, playerName, playerNote } from "../parts/widgets.js";

/** @param {string} placeholder @param {boolean} [required] */
export function nameField(placeholder, required = false) {
  return h("input", {
    name: "nickname",
    autocomplete: "nickname",
    maxlength: catalogue.longest_name,
    value: preferences.name,
    placeholder,
    required,
    "aria-label": say("lobby.your_name"),
    on: { input: ({ target }) => remember({ name: target.value }) },
  });
}

/** @param {string} label @param {Send} send */
export function sitForm(label, send) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    send({ type: "sit", name: preferences.name });
  };
  return h(
    "form.joined",
    { on: { submit } },
    nameField(say("lobby.your_name"), true),
    h("button.button.primary", {}, label),
  );
}

/**
 * @param {State} state @param {number} seat @param {Element | null} name In place of the plain one.
 * @param {import("../base/dom.js").Child} tools
 */
export function playerRow({ players, you, number }, seat, name, tools) {
  const player = /** @type {Player} */ (players[seat]);
  return h(
    "li",
    { key: player.name },
    avatar(player),
    name ?? playerName(player),
    players.filter((each) => !each.bot).length > 1 && hostMark(player),
    h("small.muted", {}, seat === you ? say("table.you") : playerNote(player)),
    number > 0 && h("b.wins", {}, player.wins),
    tools,
  );
}

/** @param {State} state @param {Send} send */
export function clockRow({ clock }, send) {
  const choices = catalogue.clocks.map((value) => ({ value, label: clockText(value) }));
  const [label, description] = [say("clock.label"), say("clock.note")];
  const option = { name: "clock", label, description, default: clock, choices, bounds: null };
  return optionRow(option, clock, (seconds) => send({ type: "set_clock", seconds }));
}

/** @param {number} seconds */
export function clockText(seconds) {
  return seconds ? say("clock.seconds", { count: seconds }) : say("clock.off");
}

/** The running score. @param {State} state */
export function scorePanel(state) {
  const { game, number, players, queue } = state;
  return h(
    "section.panel.score",
    {},
    h("h1", {}, gameNamed(game).title, h("small", {}, say("table.game_number", { number }))),
    h("h2.caption", {}, say("table.score")),
    h(
      "ul.players",
      {},
      players.map((_, seat) => playerRow(state, seat, null, null)),
    ),
    queue.length > 0 && h("p.muted", {}, say("table.queue", { names: queue.join(", ") })),
  );
}

/** What the host can do during a game; a guest can only leave. @param {State} state @param {Send} send */
export function managingPanel(state, send) {
  const { players, you, host, queue, number, play } = state;
  if (you === null) return null;
  const people = players.filter((each) => !each.bot);
  const others = people.filter((each) => each !== players[you]);
  /** @param {string} label @param {string} question @param {object} command */
  const grave = (label, question, command) =>
    button("", label, () => confirmed(label, question, () => send(command)), { key: label });
  /** @param {Player} player */
  const row = ({ name, presence }) =>
    h(
      "li",
      { key: name },
      playerName({ name }),
      presence &&
        button("", say("host.hand_over"), () => send({ type: "hand_over", name }), {
          disabled: presence === "replaced",
        }),
      iconButton("close", say("lobby.remove", { name }), () =>
        confirmed(say("lobby.remove", { name }), say("host.remove_note"), () =>
          send({ type: "remove", name }),
        ),
      ),
    );
  const leaving = { type: "remove", name: players[you]?.name };
  return h(
    "details.panel.about.managing",
    {},
    h("summary", {}, say(host ? "host.title" : "host.guest_title")),
    host && h("ul.players", {}, others.map(row), ...queue.map((name) => row({ name }))),
    host && others.length > 0 && clockRow(state, send),
    h(
      ".buttons",
      {},
      host &&
        !play?.places &&
        grave(say("host.end"), say("host.end_note"), { type: "end", number }),
      others.length > 0 && grave(say("lobby.stand_up"), say("host.leave_note"), leaving),
    ),
  );
}
