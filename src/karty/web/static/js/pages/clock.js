/** This module shows the seconds that are left for a turn, or for agreeing to a rematch. */

/** @import { State } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h, patch } from "../base/dom.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;

/** A `Clock` counts down to a deadline. It updates itself, without a redraw of the page. */
export class Clock {
  /** @type {number | null} */
  #deadline = null;

  constructor() {
    setInterval(() => {
      const shown = document.querySelector(".clock");
      if (shown) patch(shown, [this.#face()]);
    }, TICK_MS);
  }

  /** Set or clear the deadline from the table's latest state. @param {State} state */
  set({ timed, seconds_left }) {
    this.#deadline = timed ? Date.now() + 1000 * seconds_left : null;
  }

  /** Draw the countdown, or return null if the clock is not running. */
  draw() {
    if (this.#deadline === null) return null;
    return h("span.clock", { role: "timer", "aria-label": say("clock.label") }, this.#face());
  }

  /** Draw the number of seconds left, marked as urgent when few remain. */
  #face() {
    const count = Math.max(0, Math.ceil(((this.#deadline ?? 0) - Date.now()) / 1000));
    return h("b", { is: { urgent: count <= URGENT_SECONDS } }, say("clock.seconds", { count }));
  }
}
