/** The hint for the move that is due: its button, and the moves with their figures. */

/** @import { HintMessage } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { announce } from "../base/notices.js";
import { redraw } from "../parts/shell.js";
import { button, chanceBar, note } from "../parts/widgets.js";

export class Hint {
  /** @type {HintMessage | null} */
  #given = null;
  #isWanted = false;
  #ask;

  /** @param {() => Promise<unknown>} ask Gives null if the server will not search. */
  constructor(ask) {
    this.#ask = ask;
  }

  get advised() {
    return this.#given?.estimates[0]?.move ?? [];
  }

  forget() {
    this.#given = null;
    this.#isWanted = false;
  }

  /** @param {HintMessage} hint */
  take(hint) {
    if (!this.#isWanted) return;
    this.#given = hint;
    if (hint.final)
      announce(hint.estimates.map((each) => `${each.text}: ${each.figure}`).join("; "));
  }

  /** @param {boolean} isOnTurn */
  button(isOnTurn) {
    return button(".advice", [icon("hint"), h("span", {}, say("table.hint"))], this.#toggle, {
      key: "hint",
      shortcut: "H",
      "aria-label": say("table.hint"),
      "aria-pressed": String(this.#isWanted),
      disabled: !isOnTurn,
    });
  }

  /** @param {string} area */
  draw(area) {
    if (!this.#isWanted) return null;
    const given = this.#given;
    const heading = say(given ? `${area}.chances` : "table.thinking");
    return note(
      "hint",
      h("h2", {}, heading, given && !given.final && ` · ${say("table.refining")}`),
      given?.estimates.map(chanceBar) ?? [],
    );
  }

  #toggle = async () => {
    const isWanted = !this.#isWanted;
    this.forget();
    this.#isWanted = isWanted;
    if (isWanted && !(await this.#ask())) this.forget();
    redraw();
  };
}
