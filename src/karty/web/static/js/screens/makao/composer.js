/** This module turns the player's taps on cards into a move. */

/** @import { Choices, Controls } from "../../types.js" */
/** @typedef {{place?: string, run: () => unknown}} Step */

/**
 * A `Composer` puts a move together card by card. After each card, the server says how the move can
 * go on, and taps that come before its answer are queued. A *place* identifies one card in the
 * hand, such as `7H#0`, because a hand can hold the same card twice.
 */
export class Composer {
  /** The places in the hand of the cards chosen so far, in order. @type {string[]} */
  chosen = [];
  /** The server's latest answer on how the move can go on. @type {Choices | null} */
  choices = null;
  /**
   * The tapped joker for which the player has yet to choose a card, with the actions on offer.
   * @type {{place: string, names: string[]} | null}
   */
  joker = null;
  /** Whether the move is waiting for the player to choose a demand. */
  isDemanding = false;
  /** The move that has been sent to the server and is not yet answered. @type {string[] | null} */
  sent = null;
  /** The queue of taps that are not yet handled. The first of them is under way. @type {Step[]} */
  #steps = [];
  #isWorking = false;
  #controls;
  #callsDue;

  /**
   * `callsDue` returns the calls to add to a move that leaves one card.
   * @param {Controls} controls @param {() => string[]} callsDue
   */
  constructor(controls, callsDue) {
    this.#controls = controls;
    this.#callsDue = callsDue;
  }

  /** Return the places of the chosen cards, followed by those of the queued taps. */
  get marked() {
    return [...new Set([...this.chosen, ...this.#steps.flatMap((step) => step.place ?? [])])];
  }

  /**
   * Return whether the chosen cards are waiting for the player to play or cancel them. A single
   * card that completes the move is sent at once, and so does not wait.
   */
  get isUnfinished() {
    const mayGoOn = Boolean(this.choices?.further.length);
    const isHeld = this.chosen.length > 0 && (!this.sent || this.isDemanding || mayGoOn);
    return isHeld || this.marked.length > 1;
  }

  /** Return whether Play may be pressed: the move can end here, or taps are still queued. */
  get mayFinish() {
    return this.#steps.length > 0 || Boolean(this.choices?.may_stop);
  }

  /** Forget the move that was being put together. */
  reset() {
    this.chosen = [];
    this.#steps = [];
    this.choices = this.joker = this.sent = null;
    this.isDemanding = false;
  }

  /** Put the chosen cards back, unless the move has already been sent. */
  cancel() {
    if (!this.sent) this.reset();
    this.#controls.redraw();
  }

  /**
   * Return the actions that may come next. Before any card is chosen, these are `legal`.
   * @param {string[]} legal
   */
  next(legal) {
    return this.choices?.further ?? legal;
  }

  /**
   * Queue a tap on a card. It chooses the card, or puts an already chosen card back together with
   * all the cards chosen after it.
   * @param {string} card @param {string} place @param {string[]} legal
   */
  tap(card, place, legal) {
    if (this.joker) this.#steps = [];
    this.joker = null;
    this.#steps.push({ place, run: () => this.#pick(card, place, legal) });
    this.#runSteps();
  }

  /**
   * Add the waiting joker to the move as the card that `action` names, such as `*7H`.
   * @param {string} action @param {string} place
   */
  nameJoker(action, place) {
    this.joker = null;
    this.#steps.unshift({ place, run: () => this.#add(action, place) });
    this.#runSteps();
  }

  /** Play the chosen cards once the queued taps are handled, asking first for any demand. */
  finish() {
    this.#steps.push({ run: () => this.#finish() });
    this.#runSteps();
  }

  /**
   * Send the move to the server: the chosen cards, then `demand`, then any call that is due.
   * @param {string[]} demand
   */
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

  /** Handle the queued taps in order, pausing while a joker waits to be named. */
  async #runSteps() {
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

  /**
   * Handle one tap: put a chosen card back, ask what a joker stands for, or add the card.
   * @param {string} card @param {string} place @param {string[]} legal
   */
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

  /**
   * Add a card to the move, and finish the move if no card can follow and no tap is queued.
   * @param {string} action @param {string} place
   */
  async #add(action, place) {
    const choices = await this.#propose([...this.#actions, action], [...this.chosen, place]);
    const isLastTap = this.#steps.length === 1;
    if (choices && !choices.further.length && isLastTap) this.#finish();
  }

  /** Ask the player for a demand if the move needs one, and otherwise send the move. */
  #finish() {
    if (!this.choices) return;
    this.isDemanding = this.choices.demands.length > 0;
    if (!this.isDemanding) this.send([]);
  }

  /**
   * Ask the server whether a move can begin with these actions. If it can, make them the chosen
   * cards and return how the move can go on. Otherwise return null.
   * @param {string[]} actions @param {string[]} places
   */
  async #propose(actions, places) {
    const step = this.#steps[0];
    const choices = await this.#controls.choose(actions);
    if (step !== this.#steps[0]) return null; // The move was cancelled meanwhile.
    if (choices) [this.choices, this.chosen] = [choices, places];
    else this.#steps = []; // The later taps depended on the refused card. A pop-up says why.
    return choices;
  }
}
