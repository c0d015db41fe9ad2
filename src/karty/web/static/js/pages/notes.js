/**
 * This module draws the notes on the table that are not moves: the guided game's advice, what the
 * table waits for, the offer of a seat, a bot's fault, and what a bot did for the player.
 */

/** @import { GameEvent, Player, Send, State } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { button, faultText, note, withRedSuits } from "../parts/widgets.js";
import { endButton, sitForm } from "./players.js";

/**
 * Draw the notes that apply to this user in the table's current state.
 * @param {State} state @param {GameEvent[]} events @param {Send} send
 */
export function tableNotes(state, events, send) {
  const { you, play } = state;
  return [
    play?.guide && note("guide", h("p", {}, withRedSuits(play.guide.text))),
    !play?.places && heldUpNote(state, send),
    ...(play?.places ? [] : state.players.map(faultNote)),
    state.warming_up && note("warming-up", h("p", { role: "status" }, say("table.warming_up"))),
    you === null && seatOffer(state, send),
    you !== null && standInNote(state, you, events, send),
  ];
}

/**
 * Draw the note about a game that is held up by absent or idle people, with the host's way out.
 * @param {State} state @param {Send} send
 */
function heldUpNote(state, send) {
  const { you, paused, overdue, host, host_name, patience } = state;
  if (paused && you === null) {
    const next = state.queued === null ? say("table.paused_take_over") : "";
    const text = h("p", {}, `${say("table.paused")} ${next}`);
    return note("paused", text, host && endButton(state, send));
  }
  const [name] = state.awaited;
  if (!overdue || !name || state.play?.question) return null;
  const sentences = [
    say("table.overdue", { name }),
    !host && host_name !== name && say("table.host_may", { name: host_name ?? "" }),
    !host && say("table.role_passes", { count: patience }),
  ];
  return note(
    "overdue",
    h("p", {}, sentences.filter(Boolean).join(" ")),
    host && button(".primary", say("host.hand_over"), () => send({ type: "hand_over", name })),
  );
}

/** Draw the note that a custom bot has failed, and who plays on for it. @param {Player} player */
function faultNote(player) {
  return player.fault && note("fault", h("p", {}, faultText(player)));
}

/**
 * Draw the note with which a spectator asks for a seat in the next game, or cancels the request.
 * @param {State} state @param {Send} send
 */
function seatOffer({ queued: name, left_waiting }, send) {
  if (name === null) {
    return note(
      "watching",
      h("p", {}, say("table.watching")),
      sitForm(say("table.ask_seat"), send),
    );
  }
  const cancel = button("", say("table.cancel"), () => send({ type: "remove", name }));
  const text = say(left_waiting.includes(name) ? "table.left_waiting" : "table.queued");
  return note("queued", h("p", {}, text), cancel);
}

/**
 * Draw the note that a bot is playing, or has played, for this user, with its latest moves.
 * @param {State} state @param {number} you @param {GameEvent[]} events @param {Send} send
 */
function standInNote({ players, paused, stand_in_events: numbers }, you, events, send) {
  const isPlayedFor = players[you]?.presence === "replaced";
  const moves = events.filter((each) => each.text && numbers.includes(each.n));
  if (!isPlayedFor && !moves.length) return null;
  const now = paused ? say("table.paused") : say("clock.stands_in");
  const texts = moves.slice(-4).map((each) => each.text);
  return note(
    "stand-in",
    h(
      "p",
      {},
      h("b", {}, isPlayedFor ? now : say("clock.stood_in")),
      withRedSuits(` ${texts.join(" · ")}`),
    ),
    isPlayedFor && button(".primary", say("clock.back"), () => send({ type: "here" })),
  );
}
