/** This module shows the costliest mistakes of a game that is being reviewed. */

/** @import { Estimate } from "../types.js" */
/** @typedef {{step: number, moment: string, played: Estimate, best: Estimate}} Mistake */
/** @typedef {{mistakes: Mistake[], only_last: number | null}} Findings */

import { request } from "../base/api.js";
import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { reasonOf } from "../base/notices.js";
import { redraw } from "../parts/shell.js";
import { chanceBar, failure, note } from "../parts/widgets.js";

/** A `Mistakes` fetches and lists one game's mistakes, for each seat when it is first viewed. */
export class Mistakes {
  /**
   * The mistakes found for each seat, or the error message if the search failed.
   * @type {Map<number, Findings | string>}
   */
  #bySeat = new Map();
  /** @type {{seat: number, control: AbortController} | null} */
  #search = null;
  #record;
  #game;

  /** @param {Blob} record @param {number} game */
  constructor(record, game) {
    this.#record = record;
    this.#game = game;
  }

  /** Abort the current request. The server gives up a search that nobody waits for. */
  stop() {
    this.#search?.control.abort();
    this.#search = null;
  }

  /**
   * Return the mistake that this seat made at this step, if one was found.
   * @param {number} seat @param {number | null} step
   */
  at(seat, step) {
    const found = this.#bySeat.get(seat);
    return typeof found === "object" ? found.mistakes.find((each) => each.step === step) : null;
  }

  /**
   * Draw the panel of this seat's mistakes, and start the search for them if needed.
   * @param {number} seat @param {number | null} step @param {(step: number) => void} goTo
   */
  draw(seat, step, goTo) {
    const found = this.#bySeat.get(seat);
    if (!found && this.#search?.seat !== seat) this.#fetch(seat);
    const remark = (/** @type {string} */ text) => h("p.muted", { role: "status" }, text);
    return h(
      "section.panel.mistakes",
      {},
      h("h2", {}, say("review.mistakes")),
      !found && remark(say("review.searching")),
      typeof found === "string" && failure(found, () => this.#bySeat.delete(seat) && redraw()),
      typeof found === "object" && [
        ...found.mistakes.map((mistake) => mistakeButton(mistake, step, goTo)),
        !found.mistakes.length && remark(say("review.no_mistakes")),
        found.only_last !== null && remark(say("review.partly", { count: found.only_last })),
      ],
    );
  }

  /**
   * Ask the server for this seat's mistakes, in place of any search that is under way.
   * @param {number} seat
   */
  async #fetch(seat) {
    this.stop();
    const control = new AbortController();
    this.#search = { seat, control };
    const found = await request(
      "/api/mistakes",
      this.#record,
      { game: this.#game, seat },
      control.signal,
    )
      .then((response) => response.json())
      .catch(reasonOf);
    if (control.signal.aborted) return;
    this.#search = null;
    this.#bySeat.set(seat, found);
    redraw();
  }
}

/**
 * Draw the note that shows a mistake on the table, beside the position in which it was made.
 * @param {Mistake} mistake
 */
export function mistakeNote(mistake) {
  return note(
    "blunder",
    h("h2", {}, `${mistake.moment} · ${say("review.chances")}`),
    bars(mistake),
  );
}

/**
 * Draw two bars that compare the move that was played with the best move.
 * @param {Mistake} mistake
 */
function bars({ played, best }) {
  return [
    chanceBar({ ...played, text: say("review.played", { move: played.text }) }),
    chanceBar({ ...best, text: say("review.better", { move: best.text }) }),
  ];
}

/**
 * Draw a mistake as a button that jumps to its step in the game.
 * @param {Mistake} mistake @param {number | null} current @param {(step: number) => void} goTo
 */
function mistakeButton(mistake, current, goTo) {
  return h(
    "button.mistake",
    { "aria-current": mistake.step === current && "step", on: { click: () => goTo(mistake.step) } },
    h("span.moment", {}, h("b", {}, mistake.moment), say("review.show"), icon("next")),
    bars(mistake),
  );
}
