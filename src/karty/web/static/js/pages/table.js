/** A table: keeps what the server last said, and passes on what the player does. */

/** @import { Controls, GameEvent, Message, Play, Refusal, Scene, Screen, Send, State } from "../types.js" */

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
import { Clock } from "./clock.js";
import { Hint } from "./hint.js";
import { lobby } from "./lobby.js";
import { tableNotes } from "./notes.js";
import { managingPanel, scorePanel } from "./players.js";
import { resultPanel } from "./results.js";

const MS_BETWEEN_SIGNS_OF_LIFE = 10_000;

export class TablePage {
  /** @type {State | null} */
  #state = null;
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Screen | null} */
  #screen = null;
  /** The move that is on its way. @type {string[] | null} */
  #move = null;
  #hint = new Hint(() => this.#send({ type: "hint", question: this.#question }));
  #clock = new Clock();
  #isOnline = false;
  #turnedAway = "";
  #lastSignOfLife = 0;
  #id;
  #connection;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#connection = new Connection(
      id,
      (message) => this.#receive(message),
      () => this.#lose(),
    );
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#showLife());
  }

  translate() {
    this.#lose();
    this.#connection.open();
  }

  tools() {
    const state = this.#state;
    return state && howToButton(".quiet", () => this.#state ?? state);
  }

  draw() {
    const state = this.#state;
    if (this.#turnedAway) return notice(this.#turnedAway);
    if (!state) return notice(say("page.connecting"), { isWaiting: true });
    const page = state.play ? this.#game(state, state.play) : lobby(state, this.#send);
    const banner = !this.#isOnline && h("p.offline", { role: "status" }, say("page.connecting"));
    return h(".page", { "aria-busy": String(this.#connection.isWaiting) }, banner, page);
  }

  get #question() {
    return this.#state?.play?.question ?? "";
  }

  /** @type {Send} */
  #send = async (command) => {
    toast(this.#isOnline ? "" : say("page.unreachable"));
    const answer = this.#connection.request(command);
    redraw();
    return answer;
  };

  /** Any use of the page takes a seat back from a stand-in, and keeps the role of host. */
  #showLife() {
    const state = this.#state;
    const isDue = state?.host && Date.now() - this.#lastSignOfLife > MS_BETWEEN_SIGNS_OF_LIFE;
    if (!state?.idle && !isDue) return;
    this.#lastSignOfLife = Date.now();
    this.#connection.request({ type: "here" });
  }

  /** @type {Controls} */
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

  #lose() {
    this.#isOnline = false;
    this.#hint.forget();
    redraw();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "state") this.#take(message);
    if (message.type === "refused") this.#takeRefusal(message);
    if (message.type === "hint" && message.question === this.#question) this.#hint.take(message);
    redraw();
  }

  /** @param {Refusal} refusal */
  #takeRefusal({ code, reason, state }) {
    if (state) this.#take(state);
    if (this.#isOnline) toast(reason);
    else this.#turnedAway = reason;
    if (code === "web.refusal.hint_failed") this.#hint.forget();
    if (code === "web.refusal.no_table") {
      this.#connection.close();
      rememberTable(this.#id, null);
    }
  }

  /** @param {State} state */
  #take(state) {
    const before = this.#state;
    const isNewGame = state.number !== before?.number || !state.play !== !before.play;
    const isNewQuestion = state.play?.question !== before?.play?.question;
    if (isNewGame || !this.#isOnline || state.you !== before.you) this.#events = [];
    if (isNewGame) this.#screen = state.play && screenFor(state.game, this.#controls);
    if (isNewGame) scrollTo(0, 0);
    if (isNewQuestion) {
      // The state comes before the move's answer, and what it shows must work at once.
      this.#move = null;
      this.#screen?.reset();
      this.#hint.forget();
    }
    this.#events = [...this.#events, ...state.events];
    const news = this.#isOnline ? state.events.flatMap((event) => event.text ?? []) : [];
    if (isNewQuestion && state.play?.question) news.push(say("table.your_turn"));
    if (news.length) announce(news.join(". "));
    if (before) tellOfChanges(before, state);
    const title = state.play?.question ? say("table.your_turn") : gameNamed(state.game).title;
    document.title = `${title} · karty`;
    if (isNewGame || state.you !== before.you || state.play?.places) this.#remember(state);
    this.#clock.set(state);
    this.#state = state;
    this.#isOnline = true;
    this.#turnedAway = "";
    if (state.play) this.#screen?.update?.(this.#scene(state, state.play));
  }

  /** @param {State} state */
  #remember({ you, game, players, play }) {
    if (you === null) return;
    const stage = play ? (play.places ? "over" : "playing") : "lobby";
    const names = players.map((each) => each.name);
    rememberTable(this.#id, { game, names, stage, time: Date.now() }, catalogue.most_tables);
  }

  /** @param {State} state @param {Play} play @returns {Scene} */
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
      notes: [
        ...tableNotes(state, events, this.#send),
        this.#hint.draw(gameNamed(state.game).area),
      ],
      clock: places ? null : clock,
      hintButton: state.hints ? this.#hint.button(Boolean(question)) : null,
    };
  }

  /** @param {State} state @param {Play} play */
  #game(state, play) {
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

/** What no move tells of. @param {State} before @param {State} state */
function tellOfChanges(before, state) {
  if (before.you !== null && state.you === null) toast(say("table.unseated"));
  else if (before.play && !before.play.places && !state.play) toast(say("table.ended"));
  else if (before.you !== null && !before.host && state.host) toast(say("table.now_host"));
}
