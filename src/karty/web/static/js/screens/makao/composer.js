/**
 * Puts a move together card by card. After each, the server says how it can go on; taps that come
 * before its answer wait their turn.
 */

/** @import { Choices, Controls } from "../../types.js" */
/** @typedef {{place?: string, run: () => unknown}} Step */

export class Composer {
  /** The places in the hand of the cards chosen so far, in order. @type {string[]} */
  chosen = [];
  /** @type {Choices | null} */
  choices = null;
  /** A joker that waits for its name. @type {{place: string, names: string[]} | null} */
  joker = null;
  isDemanding = false;
  /** The move that is on its way. @type {string[] | null} */
  sent = null;
  /** What has been tapped and not yet dealt with; the first is under way. @type {Step[]} */
  #steps = [];
  #isWorking = false;
  #controls;
  #callsDue;

  /** @param {Controls} controls @param {() => string[]} callsDue For a move that leaves one card. */
  constructor(controls, callsDue) {
    this.#controls = controls;
    this.#callsDue = callsDue;
  }

  /** The chosen places, and then those whose taps are waiting. */
  get marked() {
    return [...new Set([...this.chosen, ...this.#steps.flatMap((step) => step.place ?? [])])];
  }

  /** Whether the chosen cards wait for the player; a card that ends the move goes at once. */
  get isUnfinished() {
    const mayGoOn = Boolean(this.choices?.further.length);
    const isHeld = this.chosen.length > 0 && (!this.sent || this.isDemanding || mayGoOn);
    return isHeld || this.marked.length > 1;
  }

  get mayFinish() {
    return this.#steps.length > 0 || Boolean(this.choices?.may_stop);
  }

  reset() {
    this.chosen = [];
    this.#steps = [];
    this.choices = this.joker = this.sent = null;
    this.isDemanding = false;
  }

  /** A move that is on its way cannot be taken back. */
  cancel() {
    if (!this.sent) this.reset();
    this.#controls.redraw();
  }

  /** The actions that may come next. @param {string[]} legal */
  next(legal) {
    return this.choices?.further ?? legal;
  }

  /**
   * Choose a card, or put it back with all chosen after it.
   * @param {string} card @param {string} place @param {string[]} legal
   */
  tap(card, place, legal) {
    if (this.joker) this.#steps = [];
    this.joker = null;
    this.#steps.push({ place, run: () => this.#pick(card, place, legal) });
    this.#work();
  }

  /** @param {string} action @param {string} place */
  nameJoker(action, place) {
    this.joker = null;
    this.#steps.unshift({ place, run: () => this.#add(action, place) });
    this.#work();
  }

  /** Play the chosen cards, once any demand that they call for is known. */
  finish() {
    this.#steps.push({ run: () => this.#finish() });
    this.#work();
  }

  /** @param {string[]} demand */
  async send(demand) {
    if (this.sent) return;
    this.sent = [...this.#actions, ...demand, ...(this.choices?.makao ? this.#callsDue() : [])];
    await this.#controls.move(this.sent);
    this.sent = null;
    this.#controls.redraw();
  }

  get #actions() {
    return this.choices?.actions ?? [];
  }

  async #work() {
    this.#controls.redraw();
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (let step = this.#steps[0]; step && !this.joker; step = this.#steps[0]) {
      await step.run();
      this.#steps = this.#steps.filter((each) => each !== step);
    }
    this.#isWorking = false;
    this.#controls.redraw();
  }

  /** @param {string} card @param {string} place @param {string[]} legal */
  async #pick(card, place, legal) {
    const order = this.sent ? -1 : this.chosen.indexOf(place);
    const names = this.next(legal).filter((action) => action.startsWith("*"));
    this.isDemanding = false;
    if (order === 0) {
      [this.choices, this.chosen] = [null, []];
    } else if (order > 0) {
      await this.#propose(this.#actions.slice(0, order), this.chosen.slice(0, order));
    } else if (card === "*" && names.length) {
      this.joker = { place, names };
    } else {
      await this.#add(card, place);
    }
  }

  /** @param {string} action @param {string} place */
  async #add(action, place) {
    const choices = await this.#propose([...this.#actions, action], [...this.chosen, place]);
    const isLastTap = this.#steps.length === 1;
    if (choices && !choices.further.length && isLastTap) this.#finish();
  }

  #finish() {
    if (!this.choices) return;
    this.isDemanding = this.choices.demands.length > 0;
    if (!this.isDemanding) this.send([]);
  }

  /** @param {string[]} actions @param {string[]} places */
  async #propose(actions, places) {
    const step = this.#steps[0];
    const choices = await this.#controls.choose(actions);
    if (step !== this.#steps[0]) return null; // It was cancelled meanwhile.
    if (choices) [this.choices, this.chosen] = [choices, places];
    else this.#steps = []; // The refusal says why, and the later taps counted on this card.
    return choices;
  }
}
