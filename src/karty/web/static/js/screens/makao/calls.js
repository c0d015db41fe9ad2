/**
 * This module handles calls: saying "Makao!", and catching a player who did not. If the player
 * presses "Makao!" at any time in their turn, the button is *armed*: it stays on until that turn
 * ends, even through a reload, and the call is made as soon as it is due.
 */

/** @import { Controls, Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */
/** @import { Composer } from "./composer.js" */

import { say } from "../../base/catalogue.js";
import { icon } from "../../base/icons.js";
import { toast } from "../../base/notices.js";
import { keepInTab, keptInTab } from "../../base/preferences.js";
import { button } from "../../parts/widgets.js";

/**
 * Return whether this seat can be caught: it owes a "Makao!", and no call about it has been made.
 * @param {Scene<View>} scene @param {number} seat
 */
export function isCatchable({ view, calls }, seat) {
  return view.catchable.includes(seat) && !calls.some(([, call]) => call.endsWith(`:${seat}`));
}

/** Return a sentence for each call that has been made in this turn. @param {Scene<View>} scene */
export function callsText({ calls, players, view }) {
  const nameOf = (/** @type {number} */ seat) => players[seat]?.name ?? "";
  return calls.map(([by, call]) => {
    const [word, seat] = call.split(":");
    return word === "catch"
      ? say("makao.catch_heard", { name: nameOf(by), other: nameOf(Number(seat)) })
      : `${nameOf(by)}: ${say(`makao.call.${view.call}`)}`;
  });
}

/** A `Caller` draws the "Makao!" button, and makes the call for the player when it is due. */
export class Caller {
  /** @type {Scene<View> | null} */
  #scene = null;
  #isSaying = false;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** Return the actions to add to a move that leaves one card: the call if armed, or else none. */
  get due() {
    return this.#isArmed ? [`makao:${this.#scene?.you}`] : [];
  }

  /**
   * Respond to a new state: report a call that came too late, make an armed call that has become
   * due, or disarm the button if its turn is over.
   * @param {Scene<View>} scene
   */
  update(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (before && cameTooLate(before, scene)) toast(say("makao.too_late"));
    if (this.#armedIn === null || scene.you === null || this.#isSaying) return;
    if (scene.turn !== null && isCatchable(scene, scene.you)) this.#say(scene.you);
    else if (!this.#isArmed) this.#armedIn = null;
  }

  /**
   * Return the state of the player's "Makao!": "said", "due", "armed" or "idle".
   * @param {Scene<View>} scene @param {number} you
   */
  status(scene, you) {
    if (this.#isSaying) return "said";
    if (isCatchable(scene, you)) return "due";
    if (this.#isArmed) return "armed";
    const last = scene.events.findLast(
      ({ seat, kind }) => seat === you && ["makao", "play", "draw"].includes(kind),
    );
    const isHeard = scene.calls.some(([, call]) => call === `makao:${you}`);
    return isHeard || last?.kind === "makao" ? "said" : "idle";
  }

  /**
   * Draw the "Makao!" button. Pressing it in the player's turn arms it, unless the call is already
   * due. Otherwise it makes the call at once.
   * @param {Scene<View>} scene @param {number} you @param {Composer} composer
   */
  button(scene, you, composer) {
    const status = this.status(scene, you);
    const isOn = status === "armed" || status === "said";
    const label = say(`makao.call.${scene.view.call}`);
    const press = () => {
      if (status === "due" || (status === "idle" && !scene.legal.length)) return this.#say(you);
      if (!scene.legal.length) return;
      this.#armedIn = scene.view.turns;
      // If the move was just sent without the call, call at once, before anyone can catch.
      const { sent, choices } = composer;
      if (sent && choices?.makao && !sent.includes(`makao:${you}`)) this.#say(you);
      this.#controls.redraw();
    };
    return button(`.shout.${status}`, isOn ? [icon("check"), label] : label, press, {
      key: "makao",
      shortcut: "M",
      "aria-pressed": String(isOn),
    });
  }

  /** Return whether the button was pressed in the current turn. */
  get #isArmed() {
    return this.#armedIn === this.#scene?.view.turns;
  }

  /**
   * Return the number of the turn in which the button was pressed, or null.
   * @returns {number | null}
   */
  get #armedIn() {
    return keptInTab(`makao ${this.#scene?.name}`);
  }

  set #armedIn(turn) {
    keepInTab(`makao ${this.#scene?.name}`, turn);
  }

  /** Send the player's "Makao!" to the server. @param {number} you */
  async #say(you) {
    this.#isSaying = true;
    const scene = this.#scene;
    // If the connection drops now, staying armed makes the next state try the call again.
    if (scene && isCatchable(scene, you)) this.#armedIn ??= scene.view.turns - 1;
    await this.#controls.call(`makao:${you}`);
    this.#isSaying = false;
    this.#controls.redraw();
  }
}

/**
 * Return whether a call by this player was pending in `before`, and has ended with no effect.
 * @param {Scene<View>} before @param {Scene<View>} now
 */
function cameTooLate(before, now) {
  if (now.calls.length) return false;
  const since = now.events.filter((event) => event.n > (before.events.at(-1)?.n ?? 0));
  return before.calls.some(([by, call]) => {
    const [word, seat] = call.split(":");
    const kind = word === "catch" ? "caught" : word;
    return (
      by === now.you && !since.some((each) => each.kind === kind && each.seat === Number(seat))
    );
  });
}
