/** The first page: games to go on with, a game against bots, and a table for friends. */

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

/** @implements {Page} */
export class HomePage {
  #isOpening = false;
  /** Edits of the rules are made in turn, each on what the last one left. */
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
        button("", say("home.guided"), () => this.#open(game, { guided: true })),
      ),
      h(".ways", {}, this.#againstBots(game), this.#withFriends(game)),
      this.#houseRules(game),
      finishedTables(),
      recordPicker(),
    );
  }

  /** @param {Game} game */
  #againstBots(game) {
    const counts = Array.from({ length: game.seats[1] - 1 }, (_, at) => at + 1);
    const opponents = Math.min(preferences.opponents, counts.length);
    const level = game.levels.includes(preferences.level) ? preferences.level : "hard";
    const play = () => this.#open(game, { bots: Array(opponents).fill(level) });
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

  /** @param {Game} game */
  #withFriends(game) {
    return h(
      "section.panel.way",
      {},
      button(".outlined.large", say("home.play_friends"), () => this.#open(game, {})),
      h("label.field", {}, h("span", {}, say("lobby.your_name")), nameField(say("home.nameless"))),
      h("p.muted", {}, say("home.friends_note")),
    );
  }

  /** @param {Game} game */
  #houseRules(game) {
    const rules = rulesOf(game);
    const count = changedOptions(game, rules).length;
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
    const note = count ? say("home.changed", { count }) : say("home.usual");
    return h(
      "details.panel.about",
      {},
      h("summary", {}, `${say("lobby.rules")}: ${note}`),
      h(
        ".options",
        { key: game.name },
        roundsRow(game, preferences.rounds, (rounds) => prefer({ rounds })),
        rulesForm(game, rules, edit, () => keep({})),
      ),
    );
  }

  /** @param {Game} game @param {{bots?: string[], guided?: boolean}} wanted */
  async #open(game, wanted) {
    if (this.#isOpening || !formIsValid()) return;
    this.#isOpening = true;
    redraw();
    try {
      const refused = this.#refusedEdits;
      await this.#edits;
      if (this.#refusedEdits > refused) return this.#stopOpening(); // The reason is on show.
      const name = preferences.name.trim() || say("home.nameless");
      const table = { game: game.name, name, rules: rulesOf(game), rounds: preferences.rounds };
      const response = await request("/api/tables", JSON.stringify({ ...table, ...wanted }));
      location.assign(`/t/${(await response.json()).table}`);
    } catch (error) {
      report(error);
      this.#stopOpening();
    }
  }

  #stopOpening() {
    this.#isOpening = false;
    redraw();
  }
}

/** @param {Game} game */
function rulesOf({ name }) {
  return preferences.rules[name] ?? {};
}

/** @param {Game} game */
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
