/** This module offers a hint for the player's next move. */

/** @import { HintDelayed, HintMessage } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { announce } from "../base/notices.js";
import { redraw } from "../parts/shell.js";
import { button, chanceBar, note } from "../parts/widgets.js";

/** A `Hint` draws the Hint button, asks the server for a hint, and shows the best moves. */
export class Hint {
  /** @type {HintMessage | null} */
  #received = null;
  #isWanted = false;
  #isDelayed = false;
  #ask;

  /**
   * `ask` requests a hint from the server, and resolves to null if the server will not search.
   * @param {() => Promise<unknown>} ask
   */
  constructor(ask) {
    this.#ask = ask;
  }

  /** Return the actions of the best move, or an empty list if there is no hint. */
  get advised() {
    return this.#received?.estimates[0]?.move ?? [];
  }

  /** Discard the hint, and switch the Hint button off. */
  forget() {
    this.#received = null;
    this.#isWanted = this.#isDelayed = false;
  }

  /**
   * Store and announce a hint, or the news that it is delayed, if one is still wanted.
   * @param {HintMessage | HintDelayed} hint
   */
  receive(hint) {
    if (!this.#isWanted) return;
    if (hint.type === "hint_delayed") {
      this.#isDelayed = true;
      announce(say("table.warming_up"));
      return;
    }
    this.#received = hint;
    const [best, ...others] = hint.estimates.map((each) => `${each.text}: ${each.figure}`);
    announce([`${best}, ${hint.reason}`, ...others].join("; "));
  }

  /**
   * Draw the Hint button, which is disabled outside the player's turn.
   * @param {boolean} isOnTurn
   */
  button(isOnTurn) {
    return button(".advice", [icon("hint"), h("span", {}, say("table.hint"))], this.#toggle, {
      key: "hint",
      shortcut: "H",
      "aria-label": say("table.hint"),
      "aria-pressed": String(this.#isWanted),
      disabled: !isOnTurn,
    });
  }

  /** Draw the suggested moves with their figures, or return null if no hint is wanted. */
  draw() {
    if (!this.#isWanted) return null;
    if (!this.#received) {
      return note(
        "hint",
        h("h2", {}, say(this.#isDelayed ? "table.warming_up" : "table.thinking")),
      );
    }
    const { heading, estimates, reason } = this.#received;
    return note(
      "hint",
      h("h2", {}, heading),
      estimates.map((each, place) => chanceBar(each, place === 0 ? reason : "")),
    );
  }

  /** Ask for a hint, or hide the hint if one has already been asked for. */
  #toggle = async () => {
    const isWanted = !this.#isWanted;
    this.forget();
    this.#isWanted = isWanted;
    if (isWanted && !(await this.#ask())) this.forget();
    redraw();
  };
}
