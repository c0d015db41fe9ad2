/** This module draws the page of one table: its lobby, or the game that is being played. */

/** @import { Controls, GameEvent, Message, Play, Refusal } from "../types.js" */
/** @import { Scene, Screen, Send, State } from "../types.js" */

import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { Connection } from "../base/connection.js";
import { h } from "../base/dom.js";
import { announce, toast } from "../base/notices.js";
import { rememberTable } from "../base/preferences.js";
import { howToButton } from "../parts/howto.js";
import { rulebookFor } from "../parts/rulebook.js";
import { rulesPanel } from "../parts/rules.js";
import { redraw } from "../parts/shell.js";
import { eventLog, notice } from "../parts/widgets.js";
import { screenFor } from "../screens.js";
import { Activity } from "./activity.js";
import { Clock } from "./clock.js";
import { Hint } from "./hint.js";
import { lobby } from "./lobby.js";
import { tableNotes } from "./notes.js";
import { isMember, managingPanel, scorePanel } from "./players.js";
import { hurryButton, resultPanel } from "./results.js";

/** A `TablePage` keeps the server's latest state of a table, and sends the player's commands. */
export class TablePage {
  /** @type {State | null} */
  #state = null;
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Screen | null} */
  #screen = null;
  /** The move that has been sent to the server and is not yet answered. @type {string[] | null} */
  #move = null;
  #hint = new Hint(() => this.#send({ type: "hint", question: this.#question }));
  #clock = new Clock();
  #isOnline = false;
  /** The server's reason for not letting this page join the table, or an empty text. */
  #rejectionReason = "";
  #activity = new Activity(() => this.#connection.request({ type: "here" }));
  #id;
  #connection;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#connection = new Connection(
      id,
      (message) => this.#receive(message),
      () => this.#goOffline(),
    );
  }

  /** Reconnect, so that the server sends the state again in the current language. */
  translate() {
    this.#goOffline();
    this.#connection.open();
  }

  /** Draw the "How to play" button for the top bar. */
  tools() {
    const state = this.#state;
    return state && howToButton(".quiet", () => this.#state ?? state);
  }

  draw() {
    const state = this.#state;
    if (this.#rejectionReason) return notice(this.#rejectionReason);
    if (!state) return notice(say("page.connecting"), { isWaiting: true });
    const page = state.play ? this.#drawGame(state, state.play) : lobby(state, this.#send);
    const banner = !this.#isOnline && h("p.offline", { role: "status" }, say("page.connecting"));
    return h(".page", { "aria-busy": String(this.#connection.isWaiting) }, banner, page);
  }

  /** Return the id of the decision that the player must make, or an empty text out of turn. */
  get #question() {
    return this.#state?.play?.question ?? "";
  }

  /**
   * Send a command to the table, and return its answer. Warn the user if the page is offline.
   * @type {Send}
   */
  #send = async (command) => {
    toast(this.#isOnline ? "" : say("page.unreachable"));
    const answer = this.#connection.request(command);
    redraw();
    return answer;
  };

  /** The functions through which the game's screen acts on the table. @type {Controls} */
  #controls = {
    move: async (actions) => {
      if (this.#move) {
        if (String(actions) !== String(this.#move)) toast(say("table.on_its_way"));
        return;
      }
      this.#move = actions;
      await this.#send({ type: "move", question: this.#question, actions });
      if (this.#move === actions) this.#move = null;
    },
    choose: async (actions) => {
      if (this.#move) toast(say("table.on_its_way"));
      const command = { type: "choose", question: this.#question, actions };
      const answer = this.#move ? null : await this.#send(command);
      return answer?.type === "choices" ? answer : null;
    },
    call: (action) => this.#send({ type: "call", number: this.#state?.number, action }),
    redraw,
  };

  /** Mark the page as disconnected, and discard any hint. */
  #goOffline() {
    this.#isOnline = false;
    this.#hint.forget();
    redraw();
  }

  /** Handle one message from the server, and redraw the page. @param {Message} message */
  #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "state") this.#receiveState(message);
    if (message.type === "refused") this.#receiveRefusal(message);
    const isHint = message.type === "hint" || message.type === "hint_delayed";
    if (isHint && message.question === this.#question) this.#hint.receive(message);
    redraw();
  }

  /**
   * Show why the server refused a command or the connection, and apply any state sent with it.
   * @param {Refusal} refusal
   */
  #receiveRefusal({ code, reason, state }) {
    if (state) this.#receiveState(state);
    if (this.#isOnline) toast(reason);
    else this.#rejectionReason = reason;
    if (code === "web.refusal.hint_failed") this.#hint.forget();
    if (code === "web.refusal.no_table") {
      this.#connection.close();
      rememberTable(this.#id, null);
    }
  }

  /**
   * Store a new state of the table, and update the events, screen, title and clock to match.
   * @param {State} state
   */
  #receiveState(state) {
    const before = this.#state;
    const isNewGame = state.number !== before?.number || !state.play !== !before.play;
    const isNewQuestion = state.play?.question !== before?.play?.question;
    if (isNewGame || !this.#isOnline || state.you !== before.you) this.#events = [];
    if (isNewGame) this.#screen = state.play && screenFor(state.game, this.#controls);
    if (isNewGame) scrollTo(0, 0);
    if (isNewQuestion) {
      // The new state arrives before the answer to the move, and must accept a move at once.
      this.#move = null;
      this.#screen?.reset();
      this.#hint.forget();
    }
    this.#events = [...this.#events, ...state.events];
    const news = this.#isOnline ? state.events.flatMap((event) => event.text ?? []) : [];
    if (isNewQuestion && state.play?.question) news.push(say("table.your_turn"));
    if (news.length) announce(news.join(". "));
    if (before) reportTableChanges(before, state);
    const title = state.play?.question ? say("table.your_turn") : gameNamed(state.game).title;
    document.title = `${title} · karty`;
    if (isNewGame || state.you !== before.you || state.play?.places) this.#remember(state);
    this.#clock.set(state);
    this.#activity.update(state);
    this.#state = state;
    this.#isOnline = true;
    this.#rejectionReason = "";
    if (state.play) this.#screen?.update?.(this.#scene(state, state.play));
  }

  /**
   * Record this table in the browser's list of known tables, if the user has a seat at it.
   * @param {State} state
   */
  #remember({ you, game, players, play }) {
    if (you === null) return;
    const stage = play ? (play.places ? "over" : "playing") : "lobby";
    const names = players.map((each) => each.name);
    rememberTable(this.#id, { game, names, stage, time: Date.now() }, catalogue.most_tables);
  }

  /**
   * Collect everything that the game's screen needs in order to draw itself.
   * @param {State} state @param {Play} play @returns {Scene}
   */
  #scene(state, { turn, legal, view, places, question, calls, guide }) {
    const { players, you, number } = state;
    const [events, clock] = [this.#events, this.#clock.draw()];
    return {
      name: `${this.#id}/${number}`,
      players,
      you,
      near: you,
      turn,
      legal,
      view,
      events,
      calls,
      functions: rulebookFor(state.game, state.rules).book?.functions ?? null,
      advised: guide?.move ?? this.#hint.advised,
      overlay: places && resultPanel(this.#id, state, places, clock, this.#send),
      notes: [...tableNotes(state, events, this.#send), this.#hint.draw()],
      clock: places ? null : clock,
      hintButton: state.hints ? this.#hint.button(Boolean(question)) : null,
      hurryButton: hurryButton(state, this.#send),
    };
  }

  /**
   * Draw the game's screen, with the score, the log and the other panels beside it.
   * @param {State} state @param {Play} play
   */
  #drawGame(state, play) {
    return h(
      "main.table",
      { key: state.number },
      this.#screen?.draw(this.#scene(state, play)),
      h(
        "aside",
        {},
        scorePanel(state),
        managingPanel(state, this.#send),
        eventLog(this.#events),
        rulesPanel(gameNamed(state.game), state.rules),
      ),
    );
  }
}

/**
 * Show a pop-up for a change that no game event reports: the user lost their seat, the host ended
 * the game or went back to the lobby, the user became the host, or a person took a bot's seat.
 * @param {State} before @param {State} state
 */
function reportTableChanges(before, state) {
  if (before.you !== null && state.you === null) toast(say("table.unseated"));
  else if (before.play && !state.play && !before.host) {
    toast(say(before.play.places ? "table.reopened" : "table.ended"));
  } else if (isMember(before) && !before.host && state.host) toast(say("table.now_host"));
  else if (isBotUnseated(before, state))
    toast(say("lobby.gave_way", { name: before.gives_way ?? "" }));
}

/** Return whether a person has just taken a bot's seat. @param {State} before @param {State} state */
function isBotUnseated(before, state) {
  const bots = (/** @type {State} */ { players }) => players.filter((each) => each.bot).length;
  const isSameSize = before.players.length === state.players.length;
  return !before.play && isSameSize && bots(state) < bots(before);
}
