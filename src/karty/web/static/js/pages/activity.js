/** This module tells the server that a person is using the page, so that they do not count as idle. */

/** @import { State } from "../types.js" */

import { isMember } from "./players.js";

const REPORTS_PER_PATIENCE = 6;
/** The time after a redraw in which scrolling may be the page's own doing. */
const SETTLING_MS = 400;

/** An `Activity` notices taps, keys, scrolling and a return to the page, and reports them. */
export class Activity {
  /** @type {State | null} */
  #state = null;
  #stateTime = 0;
  #reportTime = 0;
  /** Whether the person has come to the page, and the server has yet to confirm hearing of it. */
  #hasArrived = !document.hidden;
  #report;

  /**
   * `report` tells the server, and resolves to null if the message was lost.
   * @param {() => Promise<unknown>} report
   */
  constructor(report) {
    this.#report = report;
    // Scrolling inside a dialog or a panel does not bubble, so it is captured.
    const options = { capture: true, passive: true };
    for (const type of ["keydown", "wheel", "touchmove"]) {
      addEventListener(type, () => this.#notice(), options);
    }
    addEventListener("click", () => this.#notice());
    const scrolled = () => Date.now() - this.#stateTime > SETTLING_MS && this.#notice();
    addEventListener("scroll", scrolled, options);
    document.addEventListener("visibilitychange", () => {
      this.#hasArrived = !document.hidden;
      this.#reportArrival();
    });
  }

  /** Take note of the table's latest state. @param {State} state */
  update(state) {
    [this.#state, this.#stateTime] = [state, Date.now()];
    this.#reportArrival();
  }

  /** Report a return to the page. It stays due if the connection turns out to be dead. */
  async #reportArrival() {
    if (!this.#hasArrived || !this.#state || !isMember(this.#state)) return;
    if (await this.#report()) this.#hasArrived = false;
  }

  /** Report a use of the page: at once if the person is idle, and otherwise now and then. */
  #notice() {
    const state = this.#state;
    if (!state || !isMember(state)) return;
    const isDue = Date.now() - this.#reportTime > (1000 * state.patience) / REPORTS_PER_PATIENCE;
    if (!state.idle && !isDue) return;
    this.#reportTime = Date.now();
    this.#report();
  }
}
