/**
 * "Makao!" and catching. Pressed at any time in one's turn, "Makao!" holds to the end of that turn,
 * through a reload too, and is said as soon as it is due.
 */

/** @import { Controls, Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */
/** @import { Composer } from "./composer.js" */

import { say } from "../../base/catalogue.js";
import { icon } from "../../base/icons.js";
import { toast } from "../../base/notices.js";
import { keepInTab, keptInTab } from "../../base/preferences.js";
import { button } from "../../parts/widgets.js";

/** Whether nobody has yet spoken for or against this seat. @param {Scene<View>} scene @param {number} seat */
export function isCatchable({ view, calls }, seat) {
  return view.catchable.includes(seat) && !calls.some(([, call]) => call.endsWith(`:${seat}`));
}

/** The calls that were heard in this turn, in words. @param {Scene<View>} scene */
export function callsText({ calls, players, view }) {
  const nameOf = (/** @type {number} */ seat) => players[seat]?.name ?? "";
  return calls.map(([by, call]) => {
    const [word, seat] = call.split(":");
    return word === "catch"
      ? say("makao.catch_heard", { name: nameOf(by), other: nameOf(Number(seat)) })
      : `${nameOf(by)}: ${say(`makao.call.${view.call}`)}`;
  });
}

export class Caller {
  /** @type {Scene<View> | null} */
  #scene = null;
  #isSaying = false;
  #controls;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
  }

  /** What to add to a move that leaves one card. */
  get due() {
    return this.#isArmed ? [`makao:${this.#scene?.you}`] : [];
  }

  /** @param {Scene<View>} scene */
  update(scene) {
    const before = this.#scene;
    this.#scene = scene;
    if (before && cameTooLate(before, scene)) toast(say("makao.too_late"));
    if (this.#armedIn === null || scene.you === null || this.#isSaying) return;
    if (scene.turn !== null && isCatchable(scene, scene.you)) this.#say(scene.you);
    else if (!this.#isArmed) this.#armedIn = null;
  }

  /** @param {Scene<View>} scene @param {number} you */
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

  /** @param {Scene<View>} scene @param {number} you @param {Composer} composer */
  button(scene, you, composer) {
    const status = this.status(scene, you);
    const isOn = status === "armed" || status === "said";
    const label = say(`makao.call.${scene.view.call}`);
    const press = () => {
      if (status === "due" || (status === "idle" && !scene.legal.length)) return this.#say(you);
      if (!scene.legal.length) return;
      this.#armedIn = scene.view.turns;
      // Right behind a move that has left without it, so that nobody has time to catch.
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

  get #isArmed() {
    return this.#armedIn === this.#scene?.view.turns;
  }

  /** The number of the turn in which the button was pressed. @returns {number | null} */
  get #armedIn() {
    return keptInTab(`makao ${this.#scene?.name}`);
  }

  set #armedIn(turn) {
    keepInTab(`makao ${this.#scene?.name}`, turn);
  }

  /** @param {number} you */
  async #say(you) {
    this.#isSaying = true;
    const scene = this.#scene;
    // If the connection drops now, the next state brings another try.
    if (scene && isCatchable(scene, you)) this.#armedIn ??= scene.view.turns - 1;
    await this.#controls.call(`makao:${you}`);
    this.#isSaying = false;
    this.#controls.redraw();
  }
}

/** Whether a call of ours was heard, and then did nothing. @param {Scene<View>} before @param {Scene<View>} now */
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
