/** This module draws the list of players and the host's controls, in the lobby and in a game. */

/** @import { Player, Send, State } from "../types.js" */

import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { preferences, remember } from "../base/preferences.js";
import { optionRow } from "../parts/rules.js";
import { confirmed } from "../parts/shell.js";
import { avatar, button, hostMark, iconButton, playerName, playerNote } from "../parts/widgets.js";

/** Return whether this user is seated or queuing, and not only watching. @param {State} state */
export function isMember({ you, queued }) {
  return you !== null || queued !== null;
}

/**
 * Draw the field for the user's name, which the browser remembers as it is typed.
 * @param {string} placeholder @param {boolean} [required]
 */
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

/**
 * Draw the form in which a person gives their name and asks for a seat.
 * @param {string} label @param {Send} send
 */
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
 * Draw one row of a list of players. `name`, if given, replaces the plain name, and `tools` goes at
 * the end of the row.
 * @param {State} state @param {number} seat @param {Element | null} name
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

/**
 * Draw the form row in which the host sets the time limit for a turn.
 * @param {State} state @param {Send} send
 */
export function clockRow({ clock }, send) {
  const choices = catalogue.clocks.map((value) => ({ value, label: clockText(value) }));
  const [label, description] = [say("clock.label"), say("clock.note")];
  const option = {
    name: "clock",
    label,
    description,
    value: clock,
    changed: false,
    choices,
    bounds: null,
  };
  return optionRow(option, (seconds) => send({ type: "set_clock", seconds }));
}

/**
 * Return the label for a turn's time limit, where 0 seconds means no limit.
 * @param {number} seconds
 */
export function clockText(seconds) {
  return seconds ? say("clock.seconds", { count: seconds }) : say("clock.off");
}

/** Draw the panel that shows how many games each player has won. @param {State} state */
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

/**
 * Draw the panel with the host's controls during a game. Other players can only leave the table.
 * @param {State} state @param {Send} send
 */
export function managingPanel(state, send) {
  const { players, you, host, queue, queued, play } = state;
  if (you === null && !host) return null;
  const people = players.filter((each) => !each.bot);
  const others = people.filter((each) => you === null || each !== players[you]);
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
  const leaving = { type: "remove", name: you !== null && players[you]?.name };
  const waiting = queue.filter((name) => name !== queued).map((name) => row({ name }));
  return h(
    "details.panel.about.managing",
    {},
    h("summary", {}, say(host ? "host.title" : "host.guest_title")),
    host && h("ul.players", {}, others.map(row), waiting),
    host && others.length > 0 && clockRow(state, send),
    h(
      ".buttons",
      {},
      host && !play?.places && endButton(state, send),
      you !== null &&
        others.length > 0 &&
        confirmingButton(say("lobby.stand_up"), say("host.leave_note"), () => send(leaving)),
    ),
  );
}

/** Draw the host's button that ends the game unscored. @param {State} state @param {Send} send */
export function endButton({ number }, send) {
  return confirmingButton(say("host.end"), say("host.end_note"), () =>
    send({ type: "end", number }),
  );
}

/**
 * Draw a button that acts only after the user has confirmed it.
 * @param {string} label @param {string} question @param {() => void} act
 */
function confirmingButton(label, question, act) {
  return button("", label, () => confirmed(label, question, act), { key: label });
}
