/** This module draws the review page, in which any recorded game can be replayed. */

/** @import { GameEvent, Player, Screen, Value } from "../types.js" */
/** @import { Fault } from "./faults.js" */

/**
 * @typedef {object} Review One recorded game, as the server has replayed it for this page.
 * @property {string} game
 * @property {Record<string, Value>} rules
 * @property {Player[]} players
 * @property {number[] | null} places
 * @property {Fault[]} faults
 * @property {Record<string, string>} levels The strength of each built-in bot that has one.
 * @property {number | null} viewpoint The seat of the player for whom the record was made.
 * @property {{step: number, turn: number | null, view: unknown, events: GameEvent[]}[]} frames
 *   The positions to show. A step has several frames if a round ends at that step; the last of
 *   them shows the position in which the next action is taken.
 * @property {number[]} games The numbers of all the games in the file.
 * @property {boolean} is_cut Whether the file is truncated.
 */

import { recordPath, request } from "../base/api.js";
import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { announce, reasonOf } from "../base/notices.js";
import { keepInTab, keptInTab } from "../base/preferences.js";
import { howToButton } from "../parts/howto.js";
import { rulebookFor } from "../parts/rulebook.js";
import { rulesPanel } from "../parts/rules.js";
import { redraw } from "../parts/shell.js";
import { eventLog, iconButton, notice } from "../parts/widgets.js";
import { screenFor } from "../screens.js";
import { faultButton, faultNote } from "./faults.js";
import { Mistakes, mistakeNote } from "./mistakes.js";
import { downloadLink, verdict } from "./results.js";

const nothing = async () => null;
/** @type {import("../types.js").Controls} */
const READ_ONLY_CONTROLS = { move: nothing, call: nothing, choose: nothing, redraw };

/** A `ReviewPage` steps through a game with all hands shown, and lists each player's mistakes. */
export class ReviewPage {
  /** @type {{review: Review, screen: Screen, mistakes: Mistakes} | null} */
  #loaded = null;
  #failure = "";
  #hasLeft = false;
  #game = 0;
  #frame = 0;
  #seat = 0;
  /** Whether the seat and the frame have yet to be chosen for the game that is being loaded. */
  #isNew;
  #name;
  #read;
  #origin;

  /**
   * Create the review of a game that was played at a table on this server.
   * @param {string} table @param {string} number
   */
  static ofGame(table, number) {
    const read = async () => (await request(recordPath(table, number))).blob();
    return new ReviewPage(`${table}/${number}`, read, { table, number });
  }

  /**
   * Create the review of a record file. The file's contents go into the browser's history, where
   * Back, Forward and a reload find them.
   * @param {File} file
   */
  static async ofFile(file) {
    // One byte over the limit is enough for the server to report that the file is too large.
    const record = await file.slice(0, catalogue.record_bytes + 1).arrayBuffer();
    history.pushState({ record, name: String(Date.now()) }, "", "/record");
    return ReviewPage.ofHistory();
  }

  /** Create the review of the record that the browser's current history entry holds. */
  static ofHistory() {
    const { record, name } = history.state;
    return new ReviewPage(name, async () => new Blob([record]), null);
  }

  /**
   * Start loading the record that `read` returns. `name` is the key under which this tab remembers
   * its place in the review, and `origin` is the table that the game came from, if any.
   * @param {string} name @param {() => Promise<Blob>} read
   * @param {{table: string, number: string} | null} origin
   */
  constructor(name, read, origin) {
    this.#name = `review ${name}`;
    this.#read = read;
    this.#origin = origin;
    const kept = keptInTab(this.#name);
    if (kept) [this.#game, this.#seat, this.#frame] = kept;
    this.#isNew = !kept;
    scrollTo(0, 0);
    this.translate();
  }

  /** Fetch the review of the chosen game in the current language. This also does the first load. */
  async translate() {
    const game = this.#game;
    this.#failure = "";
    try {
      const record = await this.#read();
      /** @type {Review} */
      const review = await (await request("/api/review", record, { game })).json();
      if (game !== this.#game || this.#hasLeft) return;
      const screen = screenFor(review.game, READ_ONLY_CONTROLS);
      this.#loaded?.mistakes.stop();
      this.#loaded = { review, screen, mistakes: new Mistakes(record, game) };
      if (this.#isNew) this.#begin(review);
      if (!review.players[this.#seat]) this.#seat = 0;
      document.title = `${say("review.title")} · karty`;
    } catch (error) {
      this.#failure = reasonOf(error);
    }
    redraw();
  }

  /**
   * Choose where to open a game: from the seat that the link or the record names, and at a fault.
   * @param {Review} review
   */
  #begin(review) {
    const { faults, viewpoint } = review;
    const linked = location.hash ? Number(location.hash.slice(1)) : null;
    this.#seat = linked ?? viewpoint ?? faults[0]?.seat ?? this.#seat;
    const own = faults.find((each) => each.seat === this.#seat);
    const fault = own ?? (viewpoint === null ? faults[0] : undefined);
    this.#frame = fault ? frameOf(review, fault.step) : 0;
    this.#isNew = false;
  }

  /** Stop the search for mistakes and ignore late answers, because another page is being shown. */
  leave() {
    this.#hasLeft = true;
    this.#loaded?.mistakes.stop();
  }

  /** Draw the "How to play" button for the top bar. */
  tools() {
    const review = this.#loaded?.review;
    return review && howToButton(".quiet", () => review);
  }

  draw() {
    const retry = () => {
      this.translate();
      redraw();
    };
    if (this.#failure) return notice(this.#failure, { retry });
    if (!this.#loaded) return notice(say("review.loading"), { isWaiting: true });
    keepInTab(this.#name, [this.#game, this.#seat, this.#frame]);
    const { review, screen, mistakes } = this.#loaded;
    const shown = review.frames[this.#frame]?.step ?? 0;
    const step = frameOf(review, shown) === this.#frame ? shown : null;
    const mistake = mistakes.at(this.#seat, step);
    const frames = review.frames.slice(0, this.#frame + 1);
    const events = frames.flatMap((frame) => frame.events);
    const faults = review.faults.filter((each) => frameOf(review, each.step) <= this.#frame);
    const felt = screen.draw({
      name: this.#name,
      players: review.players.map((player, seat) => ({
        ...player,
        fault: faults.find((each) => each.seat === seat)?.kind ?? null,
      })),
      you: null,
      near: this.#seat,
      turn: frames.at(-1)?.turn ?? null,
      legal: [],
      view: frames.at(-1)?.view,
      events,
      calls: [],
      functions: rulebookFor(review.game, review.rules).book?.functions ?? null,
      advised: mistake?.best.move ?? [],
      notes: [
        mistake && mistakeNote(mistake),
        ...faults.map((each) => faultNote(each, review, (each.step ?? 0) === shown)),
      ],
      clock: null,
      overlay: null,
      hintButton: null,
      hurryButton: null,
    });
    felt.append(this.#stepper(review));
    return h(
      "main.table.review",
      { key: `game${this.#game}` },
      felt,
      h(
        "aside",
        {},
        this.#summary(review),
        mistakes.draw(this.#seat, step, (step) => this.#showStep(review, step)),
        eventLog(events),
        rulesPanel(gameNamed(review.game), review.rules),
      ),
    );
  }

  /**
   * Show the frame with this index, or the nearest one that exists, and announce its events.
   * @param {Review} review @param {number} frame
   */
  #goTo({ frames }, frame) {
    this.#frame = Math.max(0, Math.min(frame, frames.length - 1));
    for (const { text } of frames[this.#frame]?.events ?? []) if (text) announce(text);
    redraw();
  }

  /**
   * Jump to the step of a mistake or a fault, and bring the table into view.
   * @param {Review} review @param {number} [step]
   */
  #showStep(review, step) {
    this.#goTo(review, frameOf(review, step));
    document.querySelector(".felt")?.scrollIntoView({ block: "end" });
  }

  /** Draw the slider and the buttons that step through the game. @param {Review} review */
  #stepper(review) {
    const [step, last] = [this.#frame, review.frames.length - 1];
    /**
     * Draw a button that jumps to the frame with index `to`.
     * @param {"first" | "previous" | "next" | "last"} name @param {string} shortcut
     * @param {number} to
     */
    const jump = (name, shortcut, to) =>
      iconButton(name, say(`review.${name}`), () => this.#goTo(review, to), {
        shortcut,
        "data-repeats": true,
      });
    return h(
      ".stepper",
      {},
      jump("first", "Home", 0),
      jump("previous", "ArrowLeft", step - 1),
      h("input", {
        type: "range",
        max: last,
        value: step,
        "aria-label": say("review.step"),
        on: { input: ({ target }) => this.#goTo(review, target.valueAsNumber) },
      }),
      jump("next", "ArrowRight", step + 1),
      jump("last", "End", last),
    );
  }

  /**
   * Draw the panel with the game's result, any faults, and the choice of game and player.
   * @param {Review} review
   */
  #summary(review) {
    const { players, places, faults } = review;
    const origin = this.#origin;
    return h(
      "section.panel.overview",
      {},
      h("h1", {}, gameNamed(review.game).title, h("small", {}, say("review.title"))),
      h("p", {}, places ? verdict(players, places, null) : say("review.unfinished")),
      review.is_cut && h("p.muted", {}, say("review.cut")),
      faults.map((fault) => faultButton(fault, review, () => this.#showStep(review, fault.step))),
      review.games.length > 1 && this.#gamePicker(review.games),
      this.#seatPicker(players),
      origin &&
        h(
          ".buttons",
          {},
          h("a.button", { href: `/t/${origin.table}` }, say("review.back")),
          downloadLink(recordPath(origin.table, origin.number)),
        ),
    );
  }

  /** Draw the drop-down list that chooses one of the file's games. @param {number[]} numbers */
  #gamePicker(numbers) {
    return picker(say("review.game"), numbers, this.#game, (game) => {
      [this.#game, this.#frame, this.#isNew] = [game, 0, true];
      this.translate();
    });
  }

  /**
   * Draw the drop-down list that chooses the player whose mistakes are shown.
   * @param {Player[]} players
   */
  #seatPicker(players) {
    const names = players.map((player) => player.name);
    return picker(say("review.seat"), names, this.#seat, (seat) => {
      this.#seat = seat;
      redraw();
    });
  }
}

/**
 * Return the index of the frame in which the action of this step is taken, or of the last frame.
 * @param {Review} review @param {number} [step]
 */
function frameOf({ frames }, step = 0) {
  return Math.max(
    0,
    frames.findLastIndex((frame) => frame.step <= step),
  );
}

/**
 * Draw a labelled drop-down list, which calls `pick` with the index of the chosen name.
 * @param {string} label @param {(string | number)[]} names @param {number} current
 * @param {(place: number) => void} pick
 */
function picker(label, names, current, pick) {
  const options = names.map((name, at) =>
    h("option", { value: at, selected: at === current }, name),
  );
  return h(
    "label.field",
    { key: label },
    h("span", {}, label),
    h("select", { on: { change: ({ target }) => pick(target.selectedIndex) } }, options),
  );
}
