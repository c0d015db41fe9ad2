/** The first page: one click starts a game against bots, another opens a table for friends. */

/** @import { Game, Level, Page } from "./types.js" */

import { request } from "./api.js";
import { cardFace } from "./cards.js";
import { catalogue, gameNamed, say } from "./catalogue.js";
import { h } from "./dom.js";
import { nameField } from "./lobby.js";
import { report } from "./notices.js";
import { preferences } from "./preferences.js";
import { ReviewPage } from "./review.js";
import { prefer, show } from "./shell.js";
import { button, LEVELS, segments } from "./widgets.js";

const OPPONENTS = [1, 2, 3, 4, 5];

/** @type {Page} */
export const homePage = {
  draw: () =>
    h(
      "main.home",
      {},
      h("h1", {}, say("home.title")),
      h(".games", { role: "group", "aria-label": say("home.game") }, catalogue.games.map(gameTile)),
      h(".ways", {}, againstBots(), withFriends()),
      recentTables(),
      recordPicker(),
    ),
};

/** @param {Game} game */
function gameTile({ name }) {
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
    h("strong", {}, say(`game.${name}.title`)),
    h("small", {}, say(`game.${name}.blurb`)),
  );
}

function againstBots() {
  const { level, opponents } = preferences;
  return h(
    "section.panel.way",
    {},
    button(".primary.large", say("home.play_bots"), () => open(Array(opponents).fill(level))),
    h(
      ".field",
      {},
      h("span", {}, say("home.opponents")),
      segments(say("home.opponents"), OPPONENTS, opponents, String, (count) =>
        prefer({ opponents: count }),
      ),
    ),
    h(
      ".field",
      {},
      h("span", {}, say("home.strength")),
      segments(
        say("home.strength"),
        LEVELS,
        level,
        (each) => say(`level.${each}`),
        (each) => prefer({ level: each }),
      ),
    ),
  );
}

function withFriends() {
  return h(
    "section.panel.way",
    {},
    button(".outlined.large", say("home.play_friends"), () => open([])),
    h("label.field", {}, h("span", {}, say("lobby.your_name")), nameField(say("home.nameless"))),
    h("p.muted", {}, say("home.friends_note")),
  );
}

/** @param {Level[]} bots */
async function open(bots) {
  const name = preferences.name.trim() || say("home.nameless");
  const game = gameNamed(preferences.game).name;
  try {
    const response = await request("/api/tables", JSON.stringify({ game, name, bots }));
    location.assign(`/t/${(await response.json()).table}`);
  } catch (error) {
    report(error);
  }
}

function recentTables() {
  const links = preferences.tables.map(({ id, game, names }) =>
    h(
      "a",
      { href: `/t/${id}` },
      h("strong", {}, say(`game.${game}.title`)),
      h("span.muted", {}, names.join(", ")),
    ),
  );
  return links.length > 0 && h("nav.panel.recent", {}, h("h2", {}, say("home.recent")), links);
}

function recordPicker() {
  /** @param {{target: HTMLInputElement}} event */
  const change = ({ target }) => {
    const file = target.files?.[0];
    if (file) show(new ReviewPage(Promise.resolve(file), null));
  };
  return h(
    "label.button.quiet.upload",
    {},
    say("home.open_record"),
    h("input.unseen", { type: "file", on: { change } }),
  );
}
