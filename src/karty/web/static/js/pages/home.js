/** This module draws the home page. */

/** @import { Game, Page, RulesEdit } from "../types.js" */

import { request } from "../base/api.js";
import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { report } from "../base/notices.js";
import { preferences } from "../base/preferences.js";
import { cardFace } from "../parts/cards.js";
import { howToButton } from "../parts/howto.js";
import { fetchRulebook } from "../parts/rulebook.js";
import { changedOptions, formIsValid, roundsRow, rulesForm } from "../parts/rules.js";
import { prefer, redraw, show } from "../parts/shell.js";
import { button, levelName, segments } from "../parts/widgets.js";
import { nameField } from "./players.js";
import { finishedTables, refreshTables, unfinishedTables } from "./recent.js";
import { ReviewPage } from "./review.js";

/**
 * The `HomePage` lets a person resume a game, play against bots or open a table for friends.
 * @implements {Page}
 */
export class HomePage {
  #isOpening = false;
  /**
   * The queue of edits to the house rules. Each edit is applied to the result of the previous one.
   */
  #edits = Promise.resolve();
  #refusedEdits = 0;

  constructor() {
    refreshTables();
  }

  draw() {
    const game = gameNamed(preferences.game);
    document.title = "karty";
    return h(
      "main.home",
      { "aria-busy": String(this.#isOpening) },
      unfinishedTables(),
      h("h1", {}, say("home.title")),
      h(".games", { role: "group", "aria-label": say("home.game") }, catalogue.games.map(gameTile)),
      h(
        ".buttons.learn",
        {},
        howToButton("", () => ({ game: game.name, rules: rulesOf(game) })),
        button("", say("home.guided"), () => this.#openTable(game, { guided: true })),
      ),
      h(".ways", {}, this.#againstBots(game), this.#withFriends(game)),
      this.#houseRules(game),
      finishedTables(),
      recordPicker(),
    );
  }

  /**
   * Draw the panel that starts a game against bots, with their number and strength.
   * @param {Game} game
   */
  #againstBots(game) {
    const counts = Array.from({ length: game.seats[1] - 1 }, (_, at) => at + 1);
    const opponents = Math.min(preferences.opponents, counts.length);
    const level = game.levels.includes(preferences.level) ? preferences.level : "hard";
    const play = () => this.#openTable(game, { bots: Array(opponents).fill(level) });
    /** @param {string} label @param {Element} control */
    const field = (label, control) => h(".field", {}, h("span", {}, label), control);
    return h(
      "section.panel.way",
      {},
      button(".primary.large", say("home.play_bots"), play),
      field(
        say("home.opponents"),
        segments(say("home.opponents"), counts, opponents, String, (opponents) =>
          prefer({ opponents }),
        ),
      ),
      field(
        say("home.strength"),
        segments(say("home.strength"), game.levels, level, levelName, (level) => prefer({ level })),
      ),
    );
  }

  /** Draw the panel that opens a table for friends. @param {Game} game */
  #withFriends(game) {
    return h(
      "section.panel.way",
      {},
      button(".outlined.large", say("home.play_friends"), () => this.#openTable(game, {})),
      h("label.field", {}, h("span", {}, say("lobby.your_name")), nameField(say("home.nameless"))),
      h("p.muted", {}, say("home.friends_note")),
    );
  }

  /** Draw the collapsible form for this game's house rules. @param {Game} game */
  #houseRules(game) {
    const rules = rulesOf(game);
    const count = changedOptions(game, rules)?.length;
    const keep = (/** @type {import("../types.js").Rules} */ rules) =>
      prefer({ rules: { ...preferences.rules, [game.name]: rules } });
    const edit = (/** @type {RulesEdit} */ edit) => {
      this.#edits = this.#edits.then(async () => {
        const book = await fetchRulebook(game.name, rulesOf(game), edit).catch(report);
        if (book) keep(book.rules);
        else this.#refusedEdits++;
        redraw();
      });
    };
    const reset = () => {
      this.#edits = this.#edits.then(() => {
        keep({});
        if (game.rounds) prefer({ rounds: null });
      });
    };
    const note = count ? say("home.changed", { count }) : say("home.usual");
    return h(
      "details.panel.about",
      {},
      h("summary", {}, `${say("lobby.rules")}: ${count === undefined ? "…" : note}`),
      h(
        ".options",
        { key: game.name },
        roundsRow(game, preferences.rounds, (rounds) => prefer({ rounds })),
        rulesForm(game, rules, edit, reset),
      ),
    );
  }

  /**
   * Create a table on the server and go to it, once all pending edits of the rules are accepted.
   * @param {Game} game @param {{bots?: string[], guided?: boolean}} wanted
   */
  async #openTable(game, wanted) {
    if (this.#isOpening || !formIsValid()) return;
    this.#isOpening = true;
    redraw();
    try {
      const refused = this.#refusedEdits;
      await this.#edits;
      // If an edit was refused, a pop-up already shows why.
      if (this.#refusedEdits > refused) return this.#stopOpening();
      const name = preferences.name.trim() || say("home.nameless");
      const table = { game: game.name, name, rules: rulesOf(game), rounds: preferences.rounds };
      const response = await request("/api/tables", JSON.stringify({ ...table, ...wanted }));
      location.assign(`/t/${(await response.json()).table}`);
    } catch (error) {
      report(error);
      this.#stopOpening();
    }
  }

  /** Make the page usable again after a table could not be opened. */
  #stopOpening() {
    this.#isOpening = false;
    redraw();
  }
}

/** Return the house rules that this browser remembers for a game. @param {Game} game */
function rulesOf({ name }) {
  return preferences.rules[name] ?? {};
}

/**
 * Draw the button that selects a game, with its title and a few typical cards.
 * @param {Game} game
 */
function gameTile({ name, title }) {
  const cards = say(`game.${name}.cards`).split(" ");
  return h(
    "button.game",
    {
      "aria-pressed": String(name === gameNamed(preferences.game).name),
      on: { click: () => prefer({ game: name }) },
    },
    h(
      "span.spread",
      { "aria-hidden": "true" },
      cards.map((card, at) => cardFace(card, { vars: { turn: at - (cards.length - 1) / 2 } })),
    ),
    h("strong", {}, title),
    h("small", {}, say(`game.${name}.blurb`)),
  );
}

/** Draw the button that opens a record file for review. */
function recordPicker() {
  /** @param {{target: HTMLInputElement}} event */
  const change = ({ target }) => {
    const file = target.files?.[0];
    if (file) ReviewPage.ofFile(file).then(show, () => report(say("review.unreadable")));
  };
  return h(
    "label.button.quiet.upload",
    {},
    say("home.open_record"),
    h("input.unseen", { type: "file", on: { change } }),
  );
}
