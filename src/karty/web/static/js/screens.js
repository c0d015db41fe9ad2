/**
 * This module loads the screens that draw the games. Each family of games has a module under
 * screens/, and a style sheet of the same name.
 */

/** @import { Controls, Screen } from "./types.js" */

import { catalogue, gameNamed } from "./base/catalogue.js";
import { h } from "./base/dom.js";

/** @type {Map<string, new (controls: Controls) => Screen>} */
const screens = new Map();

/** Load the screen class and the style sheet of one family of games. @param {string} area */
async function load(area) {
  const styled = new Promise((load, error) => {
    const href = `/static/css/screens/${area}.css`;
    document.head.append(h("link", { rel: "stylesheet", href, on: { load, error } }));
  });
  screens.set(area, (await import(`./screens/${area}.js`)).default);
  await styled;
}

/** Load the screens of all the games in the catalogue. */
export async function loadScreens() {
  await Promise.all([...new Set(catalogue.games.map((game) => game.area))].map(load));
}

/**
 * Create a screen that draws the game with this name.
 * @param {string} game @param {Controls} controls
 */
export function screenFor(game, controls) {
  const Kind = screens.get(gameNamed(game).area);
  if (!Kind) throw new Error(`There is no screen for ${game}.`);
  return new Kind(controls);
}
