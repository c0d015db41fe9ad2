/**
 * This module draws the notes on the table that are not moves: the guided game's advice, a pause,
 * a wait for the bots, the offer of a seat, and what a bot did while it stood in for the player.
 */

/** @import { GameEvent, Send, State } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { button, note, withRedSuits } from "../parts/widgets.js";
import { sitForm } from "./players.js";

/**
 * Draw the notes that apply to this user in the table's current state.
 * @param {State} state @param {GameEvent[]} events @param {Send} send
 */
export function tableNotes(state, events, send) {
  const { you, paused, play } = state;
  return [
    play?.guide && note("guide", h("p", {}, withRedSuits(play.guide.text))),
    you === null && paused && !play?.places && note("paused", h("p", {}, say("table.paused"))),
    state.warming_up && note("warming-up", h("p", { role: "status" }, say("table.warming_up"))),
    you === null && seatOffer(state, send),
    you !== null && standInNote(state, you, events, send),
  ];
}

/**
 * Draw the note with which a spectator asks for a seat in the next game, or cancels the request.
 * @param {State} state @param {Send} send
 */
function seatOffer({ queued: name }, send) {
  if (name === null) {
    return note(
      "watching",
      h("p", {}, say("table.watching")),
      sitForm(say("table.ask_seat"), send),
    );
  }
  const cancel = button("", say("table.cancel"), () => send({ type: "remove", name }));
  return note("queued", h("p", {}, say("table.queued")), cancel);
}

/**
 * Draw the note that a bot is playing, or has played, for this user, with its latest moves.
 * @param {State} state @param {number} you @param {GameEvent[]} events @param {Send} send
 */
function standInNote({ players, stand_in_events: numbers }, you, events, send) {
  const isPlayedFor = players[you]?.presence === "replaced";
  const moves = events.filter((each) => each.text && numbers.includes(each.n));
  if (!isPlayedFor && !moves.length) return null;
  const texts = moves.slice(-4).map((each) => each.text);
  return note(
    "stand-in",
    h(
      "p",
      {},
      h("b", {}, say(isPlayedFor ? "clock.stands_in" : "clock.stood_in")),
      withRedSuits(` ${texts.join(" · ")}`),
    ),
    isPlayedFor && button(".primary", say("clock.back"), () => send({ type: "here" })),
  );
}
