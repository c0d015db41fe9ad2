/** This module draws house rules as a form or a summary, from the options that the server lists. */

/** @import { Game, Option, Rules, RulesEdit, Value } from "../types.js" */

import { say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { toast } from "../base/notices.js";
import { functionsForm, functionsSummary } from "./functions.js";
import { rulebookFor } from "./rulebook.js";
import { button } from "./widgets.js";

/**
 * Return the game's options that these rules set to something other than the default.
 * @param {Game} game @param {Rules} rules
 */
export function changedOptions(game, rules) {
  return game.options.filter((each) => (rules[each.name] ?? each.default) !== each.default);
}

/**
 * Return whether an option is free text. Such an option is edited in a form of its own.
 * @param {Option} option
 */
function isText({ bounds, choices }) {
  return !bounds && !choices.length;
}

/**
 * Draw the rows of the house rules form. An option that has no effect under these rules is left
 * out, unless it has been changed.
 * @param {Game} game @param {Rules} rules @param {(edit: RulesEdit) => void} edit
 * @param {() => void} reset
 */
export function rulesForm(game, rules, edit, reset) {
  const { book, trouble } = rulebookFor(game.name, rules);
  const changed = changedOptions(game, rules);
  const rows = game.options
    .filter((each) => !isText(each))
    .filter((each) => changed.includes(each) || !book?.idle_options.includes(each.name))
    .map((each) =>
      optionRow(each, rules[each.name] ?? each.default, (value) =>
        edit({ rules: { [each.name]: value } }),
      ),
    );
  return [
    trouble,
    book?.functions &&
      h(
        "details.option.cards",
        { key: "functions", is: { changed: changed.some(isText) } },
        h("summary", {}, h("strong", {}, game.options.find(isText)?.label)),
        functionsForm(book.functions, (card) => edit({ card })),
      ),
    ...rows,
    button("", say("lobby.reset"), reset, { key: "reset", disabled: !changed.length }),
  ];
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
    default: game.rounds.usual,
    choices: [],
    bounds: [1, game.rounds.most],
  };
  return optionRow(option, rounds ?? option.default, (value) => change(Number(value)));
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
 * @param {Option} option @param {Value} value @param {(value: Value) => void} change
 */
export function optionRow(option, value, change) {
  const [least = 0, most = 0] = option.bounds ?? [];
  return h(
    "label.option",
    { key: option.name, is: { changed: value !== option.default } },
    h("strong", {}, option.label),
    control(option, value, change),
    h("small", {}, option.description),
    option.bounds && h("small.range", {}, say("lobby.range", { label: option.label, least, most })),
  );
}

/**
 * Draw the control that suits an option: a number field, a switch or a drop-down list.
 * @param {Option} option @param {Value} value @param {(value: Value) => void} change
 */
function control({ name, bounds, choices }, value, change) {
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
 * Draw the list of the rules that differ from the game's defaults.
 * @param {Game} game @param {Rules} rules
 */
export function rulesSummary(game, rules) {
  const lines = changedOptions(game, rules).map((option) => {
    const { name, label, description, choices } = option;
    const functions = isText(option) && rulebookFor(game.name, rules).book?.functions;
    if (functions) return h("li", {}, h("span", {}, label), functionsSummary(functions));
    const shown = choices.find((each) => each.value === rules[name])?.label ?? String(rules[name]);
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
