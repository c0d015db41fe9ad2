/** Puts a move together card by card. After each, the server says how it can go on. */

/** @import { Choices, Controls } from "../../types.js" */

export class Composer {
  /** The places in the hand of the cards chosen so far, in order. @type {string[]} */
  chosen = [];
  /** @type {Choices | null} */
  choices = null;
  /** A joker that waits for its name. @type {{place: string, names: string[]} | null} */
  joker = null;
  isDemanding = false;
  /** @type {string | null} */
  #makao = null;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  get isArmed() {
    return this.#makao !== null;
  }

  /** Whether the chosen cards wait for the player; a card that ends the move goes at once. */
  get isUnfinished() {
    return this.isDemanding || this.chosen.length > 1 || Boolean(this.choices?.further.length);
  }

  reset() {
    this.#makao = null;
    this.#clear();
  }

  cancel() {
    this.#clear();
    this.#controls.redraw();
  }

  /** @param {number} seat */
  toggleMakao(seat) {
    this.#makao = this.#makao ? null : `makao:${seat}`;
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
    const order = this.chosen.indexOf(place);
    const names = this.next(legal).filter((action) => action.startsWith("*"));
    this.joker = null;
    this.isDemanding = false;
    if (order === 0) {
      this.cancel();
    } else if (order > 0) {
      this.#propose(this.#actions.slice(0, order), this.chosen.slice(0, order));
    } else if (card === "*" && names.length) {
      this.joker = { place, names };
      this.#controls.redraw();
    } else {
      this.add(card, place);
    }
  }

  /** @param {string} action @param {string} place */
  async add(action, place) {
    this.joker = null;
    const choices = await this.#propose([...this.#actions, action], [...this.chosen, place]);
    if (choices && !choices.further.length) this.finish();
  }

  /** Play the chosen cards, once any demand that they call for is known. */
  finish() {
    this.isDemanding = Boolean(this.choices?.demands.length);
    if (this.isDemanding) this.#controls.redraw();
    else this.send([]);
  }

  /** @param {string[]} demand */
  send(demand) {
    const makao = this.#makao && this.choices?.makao ? [this.#makao] : [];
    this.#controls.move([...this.#actions, ...demand, ...makao]);
  }

  get #actions() {
    return this.choices?.actions ?? [];
  }

  /** @param {string[]} actions @param {string[]} places */
  async #propose(actions, places) {
    const choices = await this.#controls.choose(actions);
    if (choices) [this.choices, this.chosen] = [choices, places];
    this.#controls.redraw();
    return choices;
  }

  #clear() {
    this.chosen = [];
    this.choices = this.joker = null;
    this.isDemanding = false;
  }
}
