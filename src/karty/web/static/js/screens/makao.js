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
 * @property {number} turns
 * @property {1 | -1} direction
 * @property {number} draws How many cards the seat on turn has drawn one by one.
 * @property {number} draw_limit
 * @property {"makao" | "mau" | "none"} call
 * @property {[string, number]} decline The words of the button for playing nothing, and their number.
 */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { button, latest, note, turnText, withRedSuits } from "../parts/widgets.js";
import { Caller, callsText } from "./makao/calls.js";
import { centre, glance } from "./makao/centre.js";
import { Composer } from "./makao/composer.js";
import { hand } from "./makao/hand.js";
import { picker } from "./makao/pickers.js";
import { otherSeats, seatBadges } from "./makao/seats.js";

export default class MakaoScreen {
  #controls;
  #caller;
  #composer;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    this.#caller = new Caller(controls);
    this.#composer = new Composer(controls, () => this.#caller.due);
  }

  reset() {
    this.#composer.reset();
  }

  /** @param {Scene<View>} scene */
  update(scene) {
    this.#caller.update(scene);
  }

  /** @param {Scene<View>} scene */
  draw(scene) {
    const { you, near, turn, legal, view } = scene;
    const composer = this.#composer;
    const isAsked = legal.length > 0;
    const pass = !composer.marked.length && legal.find((each) => ["pass", "end"].includes(each));
    const doPass = pass ? () => this.#controls.move([pass]) : null;
    const sheet = picker(scene, composer) ?? scene.overlay;
    return h(
      "section.felt.makao",
      { is: { asked: isAsked } },
      otherSeats(scene, (seat) => this.#controls.call(`catch:${seat}`)),
      h(".middle", {}, centre(scene, pass === "pass" ? doPass : null), sheet),
      h(
        ".status",
        {},
        scene.notes,
        turn !== null && news(scene),
        latest(scene.events),
        h(
          ".prompt",
          { is: { yours: isAsked || (near !== null && near === turn) } },
          sheet && turn !== null && glance(view),
          h("p", {}, this.#prompt(scene) || turnText(scene)),
          scene.clock,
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
          view.call !== "none" && this.#caller.button(scene, you, composer),
          composer.isUnfinished ? this.#playButtons() : passButton(scene, doPass),
        ),
    );
  }

  /** @param {Scene<View>} scene */
  #prompt(scene) {
    const { view, you, legal, turn } = scene;
    if (you === null || turn === null) return "";
    const { choices, isDemanding } = this.#composer;
    const [status, call] = [this.#caller.status(scene, you), say(`makao.call.${view.call}`)];
    if (status === "due") return say("makao.due", { call });
    if (!legal.length || isDemanding) return "";
    if (choices?.further.length) return say(choices.may_stop ? "makao.add_more" : "makao.must_add");
    if (view.drawn) return say("makao.drawn");
    if (view.draws) return say("makao.draws", { count: view.draws, most: view.draw_limit });
    return status === "armed" ? say("makao.armed", { call }) : "";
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
        disabled: !composer.mayFinish,
      }),
    ];
  }
}

/** @param {Scene<View>} scene @param {(() => void) | null} pass */
function passButton({ view, advised }, pass) {
  const [words, count] = view.decline;
  return button(".pass", say(`makao.decline.${words}`, { count }), pass ?? (() => {}), {
    key: "pass",
    shortcut: "D",
    is: { advised: ["pass", "end"].includes(advised[0] ?? "") },
    disabled: !pass,
  });
}

/**
 * What has been called in this turn, and what befell the player since their own last one. Both
 * stay, while the line about the latest move is soon replaced.
 * @param {Scene<View>} scene
 */
function news(scene) {
  const own = scene.events.filter((event) => event.seat === scene.you && scene.you !== null);
  const since = own.slice(own.findLastIndex((event) => ["play", "pass"].includes(event.kind)) + 1);
  const start = since.findIndex((event) => ["caught", "skip"].includes(event.kind));
  // A penalty that hits a waiting player comes just before the lost turn.
  const from = since[start]?.kind === "skip" && since[start - 1]?.kind === "draw" ? 1 : 0;
  const befell = start < 0 ? [] : since.slice(start - from).flatMap((event) => event.text ?? []);
  const texts = [...new Set(befell), ...callsText(scene)];
  return texts.length > 0 && note("news", h("p", {}, withRedSuits(texts.join(" · "))));
}
