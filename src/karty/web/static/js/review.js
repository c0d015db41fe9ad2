/** The viewer: any record, step by step with open hands, and each player's costliest mistakes. */

/** @import { GameEvent, Player, Screen, Value } from "./types.js" */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {Record<string, Value>} rules
 * @property {Player[]} players
 * @property {number[] | null} places
 * @property {{seat: number, kind: string, detail?: string}[]} faults
 * @property {{turn: number | null, view: unknown, events: GameEvent[]}[]} frames One more than
 *   there are actions.
 * @property {number[]} games The numbers of all in the file.
 * @property {boolean} is_cut
 */

import { recordPath, request } from "./api.js";
import { gameNamed, say } from "./catalogue.js";
import { h } from "./dom.js";
import { Mistakes } from "./mistakes.js";
import { announce, reasonOf } from "./notices.js";
import { downloadLink, verdict } from "./results.js";
import { rulesPanel } from "./rules.js";
import { screenFor } from "./screens.js";
import { redraw } from "./shell.js";
import { eventLog, iconButton, notice } from "./widgets.js";

/** @type {import("./types.js").Controls} */
const ONLY_LOOKING = { move() {}, call() {}, choose: async () => null, redraw };

export class ReviewPage {
  /** @type {{review: Review, screen: Screen, mistakes: Mistakes} | null} */
  #loaded = null;
  #failure = "";
  #game = 0;
  #step = 0;
  #seat = Number(location.hash.slice(1)) || 0;
  #record;
  #origin;

  /** @param {string} table @param {string} number */
  static ofGame(table, number) {
    const record = request(recordPath(table, number)).then((response) => response.blob());
    return new ReviewPage(record, { table, number });
  }

  /** @param {Promise<Blob>} record @param {{table: string, number: string} | null} origin */
  constructor(record, origin) {
    this.#record = record;
    this.#origin = origin;
    this.translate();
  }

  async translate() {
    try {
      const [record, game] = [await this.#record, this.#game];
      /** @type {Review} */
      const review = await (await request("/api/review", record, { game })).json();
      if (game !== this.#game) return;
      const screen = screenFor(review.game, ONLY_LOOKING);
      this.#loaded = { review, screen, mistakes: new Mistakes(record, game) };
      if (!review.players[this.#seat]) this.#seat = 0;
      document.title = `${say("review.title")} · karty`;
    } catch (error) {
      this.#failure = reasonOf(error);
    }
    redraw();
  }

  draw() {
    if (this.#failure) return notice(this.#failure);
    if (!this.#loaded) return h("main.notice", {}, h("p.muted", {}, say("review.loading")));
    const { review, screen, mistakes } = this.#loaded;
    const frames = review.frames.slice(0, this.#step + 1);
    const events = frames.flatMap((frame) => frame.events);
    const felt = screen.draw({
      players: review.players,
      you: null,
      near: this.#seat,
      turn: frames.at(-1)?.turn ?? null,
      legal: [],
      view: frames.at(-1)?.view,
      events,
      advised: [],
      overlay: null,
      hintButton: null,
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
        mistakes.draw(this.#seat, this.#step, (step) => this.#goTo(review, step)),
        eventLog(events),
        rulesPanel(gameNamed(review.game), review.rules),
      ),
    );
  }

  /** @param {Review} review @param {number} step */
  #goTo({ frames }, step) {
    this.#step = Math.max(0, Math.min(step, frames.length - 1));
    for (const { text } of frames[this.#step]?.events ?? []) if (text) announce(text);
    redraw();
  }

  /** @param {Review} review */
  #stepper(review) {
    const [step, last] = [this.#step, review.frames.length - 1];
    /** @param {"first" | "previous" | "next" | "last"} name @param {string} shortcut @param {number} to */
    const jump = (name, shortcut, to) =>
      iconButton(name, say(`review.${name}`), () => this.#goTo(review, to), { shortcut });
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

  /** @param {Review} review */
  #summary(review) {
    const { players, places, faults } = review;
    const origin = this.#origin;
    return h(
      "section.panel.overview",
      {},
      h("h1", {}, say(`game.${review.game}.title`), h("small", {}, say("review.title"))),
      h("p", {}, places ? verdict(players, places, null) : say("review.unfinished")),
      review.is_cut && h("p.muted", {}, say("review.cut")),
      faults.map(({ seat, kind, detail }) =>
        h(
          "p.fault",
          { title: detail },
          say("review.fault", { name: players[seat]?.name ?? "", kind }),
        ),
      ),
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

  /** @param {number[]} numbers */
  #gamePicker(numbers) {
    return picker(say("review.game"), numbers, this.#game, (game) => {
      [this.#game, this.#step] = [game, 0];
      this.translate();
    });
  }

  /** @param {Player[]} players */
  #seatPicker(players) {
    const names = players.map((player) => player.name);
    return picker(say("review.seat"), names, this.#seat, (seat) => {
      this.#seat = seat;
      redraw();
    });
  }
}

/**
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
