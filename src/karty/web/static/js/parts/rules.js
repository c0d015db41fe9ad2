/** This module draws house rules as a form or a summary, from the server's list of those in force. */

/** @import { Game, Option, Rules, RulesEdit, Value } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { toast } from "../base/notices.js";
import { functionsForm, functionsSummary } from "./functions.js";
import { rulebookFor } from "./rulebook.js";
import { button } from "./widgets.js";

/**
 * Return the options in force that differ from the game's usual rules, once the server has told.
 * @param {Game} game @param {Rules} rules
 */
export function changedOptions(game, rules) {
  return rulebookFor(game.name, rules).book?.options.filter((each) => each.changed);
}

/**
 * Return whether an option is free text. Such an option is edited in a form of its own.
 * @param {Option} option
 */
function isText({ bounds, choices }) {
  return !bounds && !choices.length;
}

/**
 * Draw the house rules form, which has a row for each option that affects the game.
 * @param {Game} game @param {Rules} rules @param {(edit: RulesEdit) => void} edit
 * @param {() => void} reset
 */
export function rulesForm(game, rules, edit, reset) {
  const { book, trouble } = rulebookFor(game.name, rules);
  if (!book) return [trouble];
  const rows = book.options.map((option) => {
    const { name, label, changed, keeps } = option;
    if (isText(option) && book.functions) {
      return h(
        "details.option.cards",
        { key: name, is: { changed } },
        h("summary", {}, h("strong", {}, label)),
        functionsForm(book.functions, (card) => edit({ card })),
      );
    }
    // Until the rulebook of the latest change arrives, its row already shows the new value.
    const latest = rules[name] ?? game.rules[name] ?? option.value;
    const value = latest === book.rules[name] ? option.value : latest;
    return optionRow({ ...option, value }, (value) => edit({ rules: { ...keeps, [name]: value } }));
  });
  const resetAll = () => {
    // A number that is out of range was never sent, so only its field knows of it.
    for (const field of document.querySelectorAll("input")) {
      if (field.closest(".option")) field.value = field.defaultValue;
    }
    reset();
  };
  return [trouble, ...rows, button("", say("lobby.reset"), resetAll, { key: "reset" })];
}

/**
 * Draw the form row for the number of rounds, or return null if the game has no rounds.
 * @param {Game} game @param {number | null} rounds @param {(rounds: number) => void} change
 */
export function roundsRow(game, rounds, change) {
  if (!game.rounds) return null;
  /** @type {Option} */
  const option = {
    name: "rounds",
    label: say("lobby.rounds"),
    description: say("lobby.rounds_note"),
    value: rounds ?? game.rounds.usual,
    changed: (rounds ?? game.rounds.usual) !== game.rounds.usual,
    choices: [],
    bounds: [1, game.rounds.most],
  };
  return optionRow(option, (value) => change(Number(value)));
}

/**
 * Return whether every number in the rules form is valid. If one is not, focus its field and show
 * the allowed range.
 */
export function formIsValid() {
  const wrong = document.querySelector(".option:has(input:invalid)");
  if (!wrong) return true;
  wrong.closest("details")?.setAttribute("open", "");
  wrong.querySelector("input")?.focus();
  toast(wrong.querySelector(".range")?.textContent ?? "");
  return false;
}

/**
 * Draw the form row of one option, with its label, its control and its description.
 * @param {Option} option @param {(value: Value) => void} change
 */
export function optionRow(option, change) {
  const [least = 0, most = 0] = option.bounds ?? [];
  return h(
    "label.option",
    { key: option.name, is: { changed: option.changed } },
    h("strong", {}, option.label),
    control(option, change),
    h("small", {}, option.description),
    option.bounds && h("small.range", {}, say("lobby.range", { label: option.label, least, most })),
  );
}

/**
 * Draw the control that suits an option: a number field, a switch or a drop-down list.
 * @param {Option} option @param {(value: Value) => void} change
 */
function control({ name, value, bounds, choices }, change) {
  if (bounds) {
    /** @param {{target: HTMLInputElement}} event */
    const typed = ({ target }) => target.validity.valid && change(target.valueAsNumber);
    const [min, max] = bounds;
    return h("input", {
      name,
      type: "number",
      min,
      max,
      value,
      required: true,
      on: { change: typed },
    });
  }
  if (typeof value === "boolean") {
    const on = { change: () => change(!value) };
    return h("input.switch", { name, type: "checkbox", role: "switch", checked: value, on });
  }
  /** @param {{target: HTMLSelectElement}} event */
  const picked = ({ target }) => change(choices[target.selectedIndex]?.value ?? value);
  return h(
    "select",
    { name, on: { change: picked } },
    choices.map((each) =>
      h("option", { value: each.value, selected: each.value === value }, each.label),
    ),
  );
}

/**
 * Draw the list of the rules in force that differ from the game's usual ones.
 * @param {Game} game @param {Rules} rules
 */
export function rulesSummary(game, rules) {
  const { book, trouble } = rulebookFor(game.name, rules);
  if (!book) return trouble;
  const lines = (changedOptions(game, rules) ?? []).map((option) => {
    const { label, description, choices, value } = option;
    if (isText(option) && book.functions) {
      return h("li", {}, h("span", {}, label), functionsSummary(book.functions));
    }
    const shown = choices.find((each) => each.value === value)?.label ?? String(value);
    return h("li", {}, h("span", {}, label), h("b", {}, shown), h("small.muted", {}, description));
  });
  return lines.length ? h("ul.summary", {}, lines) : h("p.muted", {}, say("lobby.usual_rules"));
}

/**
 * Draw the collapsible panel that summarises the house rules beside a game.
 * @param {Game} game @param {Rules} rules
 */
export function rulesPanel(game, rules) {
  return h(
    "details.panel.about",
    { key: "rules" },
    h("summary", {}, say("lobby.rules")),
    rulesSummary(game, rules),
  );
}
