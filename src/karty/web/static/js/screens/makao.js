/** Makao: the other seats, the stock and the pile, and the hand with its buttons. */

/** @import { Controls, Scene } from "../types.js" */

/**
 * @typedef {object} View
 * @property {string[]} hand
 * @property {string[][]} [hands] Every seat's, in the viewer.
 * @property {number[]} hand_sizes
 * @property {number[]} waits
 * @property {number} stock_size
 * @property {string[]} pile Its last few cards.
 * @property {number} pile_size
 * @property {{draw: number, wait: number, backwards: boolean, demand: string | null}} effect
 * @property {"start" | "further" | "drawn" | "demand" | null} phase
 * @property {string | null} drawn
 * @property {number[]} catchable
 * @property {number[]} out
 */

import { say } from "../catalogue.js";
import { h } from "../dom.js";
import { button, latest, turnText } from "../widgets.js";
import { centre, glance } from "./makao/centre.js";
import { Composer } from "./makao/composer.js";
import { hand } from "./makao/hand.js";
import { picker } from "./makao/pickers.js";
import { otherSeats, seatBadges } from "./makao/seats.js";

export default class MakaoScreen {
  #controls;
  #composer;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    this.#composer = new Composer(controls);
  }

  reset() {
    this.#composer.reset();
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { you, near, turn, legal, view } = scene;
    const composer = this.#composer;
    const isAsked = legal.length > 0;
    const pass = legal.find((action) => action === "pass" || action === "end");
    // The second half of a double click must not answer the question about the drawn card.
    const doPass = pass
      ? (/** @type {MouseEvent} */ { detail }) => {
          if (detail < 2 || pass === "pass") this.#controls.move([pass]);
        }
      : null;
    const sheet = picker(scene, composer) ?? (!composer.chosen.length && scene.overlay);
    return h(
      "section.felt.makao",
      { is: { asked: isAsked } },
      otherSeats(scene, (seat) => this.#controls.call(`catch:${seat}`)),
      h(".middle", {}, centre(scene, pass === "pass" ? doPass : null), sheet),
      h(
        ".status",
        {},
        latest(scene.events),
        h(
          ".prompt",
          { is: { yours: isAsked || (near !== null && near === turn) } },
          sheet && turn !== null && glance(view),
          h("p", {}, (isAsked && this.#prompt(view)) || turnText(scene)),
          near !== null && seatBadges(view, near),
        ),
      ),
      near !== null && hand(scene, near, composer),
      you !== null &&
        turn !== null &&
        h(
          ".actions",
          {},
          scene.hintButton,
          this.#makaoButton(scene, you),
          composer.isUnfinished ? this.#playButtons() : passButton(view, doPass),
        ),
    );
  }

  /** @param {View} view */
  #prompt(view) {
    const { choices, isArmed, isDemanding } = this.#composer;
    if (isDemanding) return "";
    if (choices?.further.length) return say(choices.may_stop ? "makao.add_more" : "makao.must_add");
    if (isArmed) return say("makao.armed");
    return view.drawn ? say("makao.drawn") : "";
  }

  /** Pressed on one's turn, it is said with the move; after the move, at once.
   * @param {Scene<View>} scene @param {number} you */
  #makaoButton({ view, legal }, you) {
    const composer = this.#composer;
    const isDue = view.catchable.includes(you);
    const press = () =>
      isDue || !legal.length ? this.#controls.call(`makao:${you}`) : composer.toggleMakao(you);
    return button(".shout", say("makao.makao"), press, {
      key: "makao",
      shortcut: "M",
      is: { due: isDue },
      "aria-pressed": String(composer.isArmed),
    });
  }

  #playButtons() {
    const composer = this.#composer;
    return [
      button("", say("table.cancel"), () => composer.cancel(), {
        key: "cancel",
        shortcut: "Escape",
      }),
      button(".primary", say("makao.play"), () => composer.finish(), {
        key: "play",
        shortcut: "P",
        disabled: !composer.choices?.may_stop,
      }),
    ];
  }
}

/** @param {View} view @param {((event: MouseEvent) => void) | null} pass */
function passButton({ effect, drawn }, pass) {
  let label = say("makao.draw");
  if (pass && drawn) {
    label = effect.draw > 1 ? say("makao.take", { count: effect.draw - 1 }) : say("makao.keep");
  } else if (pass && effect.draw) {
    label = say("makao.take", { count: effect.draw });
  } else if (pass && effect.wait) {
    label = say("makao.wait");
  }
  return button(".pass", label, pass || (() => {}), {
    key: "pass",
    shortcut: "D",
    disabled: !pass,
  });
}
