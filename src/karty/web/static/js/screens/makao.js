/** This module draws the screen of Makao and of the games related to it. */

/** @import { Controls, Scene } from "../types.js" */

/**
 * @typedef {object} View What one seat may know of a game of Makao.
 * @property {string[]} hand
 * @property {string[][]} [hands] Every seat's hand, which is given only on the review page.
 * @property {number[]} hand_sizes
 * @property {number[]} waits
 * @property {number} stock_size
 * @property {string[]} pile The last few cards of the pile.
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
 * @property {[string, number]} decline The label of the button for playing no card: its key under
 *   `makao.decline`, and the count to put in it.
 */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { button, latest, note, turnText, withRedSuits } from "../parts/widgets.js";
import { Caller, callsText } from "./makao/calls.js";
import { centre, glance } from "./makao/centre.js";
import { Composer } from "./makao/composer.js";
import { hand } from "./makao/hand.js";
import { picker } from "./makao/pickers.js";
import { otherSeats, placeOf, seatBadges } from "./makao/seats.js";

/** A `MakaoScreen` draws the other seats, the stock, the pile, and the hand with its buttons. */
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

  /** Forget the move that was being put together. */
  reset() {
    this.#composer.reset();
  }

  /**
   * Pass a new state to the `Caller`, which says "Makao!" if the player asked for that.
   * @param {Scene<View>} scene
   */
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
        turn !== null && (placeNote(scene) || newsNote(scene)),
        latest(scene.events),
        h(
          ".prompt",
          { is: { yours: isAsked || (near !== null && near === turn) } },
          sheet && turn !== null && glance(view),
          h("p", {}, this.#prompt(scene) || turnText(scene)),
          scene.clock,
          near !== null && seatBadges(scene, near),
        ),
      ),
      near !== null && hand(scene, near, composer),
      scene.hurryButton && h(".actions", {}, scene.hurryButton),
      you !== null &&
        turn !== null &&
        !view.out.includes(you) &&
        h(
          ".actions",
          {},
          scene.hintButton,
          view.call !== "none" && this.#caller.button(scene, you, composer),
          composer.isUnfinished ? this.#playButtons() : passButton(scene, doPass),
        ),
    );
  }

  /**
   * Return the instruction for the player's next step, or an empty text if none is needed.
   * @param {Scene<View>} scene
   */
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

  /** Draw the Cancel and Play buttons for the cards chosen so far. */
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

/**
 * Draw the button for playing no card. Its label says what that does, such as Draw or Wait.
 * @param {Scene<View>} scene @param {(() => void) | null} pass
 */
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
 * Draw the note that tells a player who is out of cards their place, while the others play on.
 * @param {Scene<View>} scene
 */
function placeNote(scene) {
  const count = scene.you === null ? 0 : placeOf(scene, scene.you);
  const text = count === 1 ? say("makao.you_won") : say("makao.you_placed", { count });
  return count > 0 && note("placed", h("p", { role: "status" }, text));
}

/**
 * Draw a note of this turn's calls, and of any catch or lost turn that the player has suffered
 * since their last move. The note stays, whereas the line about the latest move is soon replaced.
 * @param {Scene<View>} scene
 */
function newsNote(scene) {
  const own = scene.events.filter((event) => event.seat === scene.you && scene.you !== null);
  const since = own.slice(own.findLastIndex((event) => ["play", "pass"].includes(event.kind)) + 1);
  const start = since.findIndex((event) => ["caught", "skip"].includes(event.kind));
  // A penalty that hits a waiting player comes just before the lost turn.
  const from = since[start]?.kind === "skip" && since[start - 1]?.kind === "draw" ? 1 : 0;
  const setbacks = start < 0 ? [] : since.slice(start - from).flatMap((event) => event.text ?? []);
  const texts = [...new Set(setbacks), ...callsText(scene)];
  return texts.length > 0 && note("news", h("p", {}, withRedSuits(texts.join(" · "))));
}
