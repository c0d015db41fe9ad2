/** A table: keeps what the server last said, and passes on what the player does. */

/** @import { Choices, Estimate, GameEvent, Message, Play, Refusal, Screen, State } from "./types.js" */

import { gameNamed, say } from "./catalogue.js";
import { Connection } from "./connection.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { lobby } from "./lobby.js";
import { announce, toast } from "./notices.js";
import { rememberTable } from "./preferences.js";
import { hintPanel, resultPanel, scorePanel } from "./results.js";
import { rulesPanel } from "./rules.js";
import { screenFor } from "./screens.js";
import { redraw } from "./shell.js";
import { button, eventLog, notice } from "./widgets.js";

export class TablePage {
  /** @type {State | null} */
  #state = null;
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Screen | null} */
  #screen = null;
  /** @type {Estimate[] | "asked" | null} */
  #hint = null;
  /** @type {((choices: Choices | null) => void) | null} */
  #onChoices = null;
  #awaitsAnswer = false;
  #isOnline = false;
  #turnedAway = "";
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
  }

  translate() {
    this.#lose();
    this.#connection.open();
  }

  draw() {
    const state = this.#state;
    if (this.#turnedAway) return notice(this.#turnedAway);
    const page = state?.play ? this.#game(state, state.play) : state && lobby(state, this.#send);
    const banner = !this.#isOnline && h("p.offline", { role: "status" }, say("page.connecting"));
    return h(".page", {}, banner, page);
  }

  /** @param {object} command */
  #send = (command) => {
    const sent = this.#connection.send(command);
    toast(sent ? "" : say("page.unreachable"));
    return sent;
  };

  /** One question at a time, so that a double click is one move. @param {object} command */
  #answer(command) {
    if (this.#awaitsAnswer) return false;
    const question = this.#state?.play?.question ?? "";
    this.#awaitsAnswer = this.#send({ ...command, question });
    redraw();
    return this.#awaitsAnswer;
  }

  /** @type {import("./types.js").Controls} */
  #controls = {
    move: (actions) => void this.#answer({ type: "move", actions }),
    choose: (actions) =>
      new Promise((resolve) => {
        if (this.#answer({ type: "choose", actions })) this.#onChoices = resolve;
        else resolve(null);
      }),
    call: (action) => void this.#send({ type: "call", number: this.#state?.number, action }),
    redraw,
  };

  /** @param {Choices | null} choices */
  #settle(choices) {
    this.#awaitsAnswer = false;
    this.#onChoices?.(choices);
    this.#onChoices = null;
  }

  #lose() {
    this.#isOnline = false;
    this.#hint = null;
    this.#screen?.reset();
    this.#settle(null);
    redraw();
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "pong") return;
    if (message.type === "state") this.#take(message);
    else if (message.type === "choices") this.#settle(message);
    else if (message.type === "refused") this.#takeRefusal(message);
    else if (message.question === this.#state?.play?.question) {
      this.#hint = message.estimates;
      announce(message.estimates.map((each) => `${each.text}: ${each.odds}`).join("; "));
    }
    redraw();
  }

  /** @param {Refusal} refusal */
  #takeRefusal({ code, reason, state }) {
    if (state) this.#take(state);
    this.#settle(null);
    if (this.#hint === "asked") this.#hint = null;
    if (this.#isOnline) toast(reason);
    else this.#turnedAway = reason;
    if (code === "web.refusal.no_table") {
      this.#connection.close();
      rememberTable(this.#id, null);
    }
  }

  /** @param {State} state */
  #take(state) {
    const before = this.#state;
    const isNewGame = state.number !== before?.number || !this.#screen;
    const isNewQuestion = state.play?.question !== before?.play?.question;
    if (isNewGame || !this.#isOnline) this.#events = [];
    if (isNewGame) this.#screen = state.play && screenFor(state.game, this.#controls);
    if (isNewGame) scrollTo(0, 0);
    if (isNewQuestion) {
      this.#settle(null);
      this.#screen?.reset();
      this.#hint = null;
    }
    this.#events.push(...state.events);
    const news = this.#isOnline ? state.events.flatMap((event) => event.text ?? []) : [];
    if (isNewQuestion && state.play?.question) news.push(say("table.your_turn"));
    if (news.length) announce(news.join(". "));
    const title = state.play?.question ? say("table.your_turn") : say(`game.${state.game}.title`);
    document.title = `${title} · karty`;
    if (state.you !== null && (isNewGame || !state.play)) {
      rememberTable(this.#id, { game: state.game, names: state.players.map((each) => each.name) });
    }
    this.#state = state;
    this.#isOnline = true;
    this.#turnedAway = "";
  }

  /** @param {State} state @param {Play} play */
  #game(state, { turn, legal, view, places, question }) {
    const hint = Array.isArray(this.#hint) ? this.#hint : null;
    const overlay = places
      ? resultPanel(this.#id, state, places, this.#send)
      : hint && hintPanel(state, hint, () => this.#showHint(null));
    const felt = this.#screen?.draw({
      players: state.players,
      you: state.you,
      near: state.you,
      turn,
      legal,
      view,
      events: this.#events,
      advised: hint?.[0]?.move ?? [],
      overlay,
      hintButton: state.hints ? this.#hintButton(question) : null,
    });
    return h(
      "main.table",
      { key: state.number, "aria-busy": String(this.#awaitsAnswer) },
      felt,
      h(
        "aside",
        {},
        scorePanel(state),
        eventLog(this.#events),
        rulesPanel(gameNamed(state.game), state.rules),
      ),
    );
  }

  /** @param {string | null} question */
  #hintButton(question) {
    const ask = () => this.#send({ type: "hint", question }) && this.#showHint("asked");
    return button(".advice", [icon("hint"), h("span", {}, say("table.hint"))], ask, {
      key: "hint",
      shortcut: "H",
      "aria-label": say("table.hint"),
      "aria-busy": String(this.#hint === "asked"),
      disabled: !question || this.#hint === "asked",
    });
  }

  /** @param {"asked" | null} hint */
  #showHint(hint) {
    this.#hint = hint;
    redraw();
  }
}
