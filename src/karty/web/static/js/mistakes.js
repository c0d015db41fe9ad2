/** The costliest mistakes of one game, fetched for a seat when it is first looked at. */

/** @import { Estimate } from "./types.js" */
/** @typedef {{step: number, played: Estimate, best: Estimate}} Mistake */
/** @typedef {{mistakes: Mistake[], only_last: number | null}} Findings */

import { request } from "./api.js";
import { say } from "./catalogue.js";
import { h } from "./dom.js";
import { reasonOf } from "./notices.js";
import { redraw } from "./shell.js";
import { chanceBar } from "./widgets.js";

export class Mistakes {
  /** What was found for each seat, or what to say instead. @type {Map<number, Findings | string>} */
  #bySeat = new Map();
  #record;
  #game;

  /** @param {Blob} record @param {number} game */
  constructor(record, game) {
    this.#record = record;
    this.#game = game;
  }

  /** @param {number} seat @param {number} step @param {(step: number) => void} goTo */
  draw(seat, step, goTo) {
    if (!this.#bySeat.has(seat)) this.#fetch(seat);
    const found = this.#bySeat.get(seat) ?? "";
    const note = (/** @type {string} */ text) => h("p.muted", { role: "status" }, text);
    return h(
      "section.panel.mistakes",
      {},
      h("h2", {}, say("review.mistakes")),
      typeof found === "string"
        ? note(found)
        : [
            ...found.mistakes.map((mistake) => mistakeButton(mistake, step, goTo)),
            !found.mistakes.length && note(say("review.no_mistakes")),
            found.only_last !== null && note(say("review.partly", { count: found.only_last })),
          ],
    );
  }

  /** @param {number} seat */
  async #fetch(seat) {
    this.#bySeat.set(seat, say("review.searching"));
    try {
      const response = await request("/api/mistakes", this.#record, { game: this.#game, seat });
      this.#bySeat.set(seat, await response.json());
    } catch (error) {
      this.#bySeat.set(seat, reasonOf(error));
    }
    redraw();
  }
}

/** @param {Mistake} mistake @param {number} current @param {(step: number) => void} goTo */
function mistakeButton({ step, played, best }, current, goTo) {
  const click = () => {
    goTo(step);
    document.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
  };
  return h(
    "button.mistake",
    { "aria-current": step === current && "step", on: { click } },
    chanceBar({ ...played, text: say("review.played", { move: played.text }) }),
    chanceBar({ ...best, text: say("review.better", { move: best.text }) }),
  );
}
