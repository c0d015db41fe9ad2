/** House rules as a form and as a summary, both made from the options that the server lists. */

/** @import { Game, Option, Value } from "./types.js" */

import { say } from "./catalogue.js";
import { h } from "./dom.js";

/**
 * @param {Game} game @param {Record<string, Value>} rules
 * @param {(name: string, value: Value) => void} change
 */
export function rulesForm(game, rules, change) {
  return game.options.map((option) =>
    optionRow(option, rules[option.name] ?? option.default, (value) => change(option.name, value)),
  );
}

/** @param {Option} option @param {Value} value @param {(value: Value) => void} change */
export function optionRow(option, value, change) {
  return h(
    "label.option",
    { key: option.name, is: { changed: value !== option.default } },
    h("strong", {}, option.label),
    control(option, value, change),
    h("small", {}, option.description),
  );
}

/** @param {Option} option @param {Value} value @param {(value: Value) => void} change */
function control({ name, bounds, choices }, value, change) {
  if (bounds) {
    /** @param {{target: HTMLInputElement}} event */
    const typed = ({ target }) => target.reportValidity() && change(target.valueAsNumber);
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
  const picked = ({ target }) => change(target.value);
  return h(
    "select",
    { name, on: { change: picked } },
    choices.map((each) =>
      h("option", { value: each.value, selected: each.value === value }, each.label),
    ),
  );
}

/** The rules that differ from the usual ones. @param {Game} game @param {Record<string, Value>} rules */
export function rulesSummary(game, rules) {
  const lines = game.options
    .filter((option) => rules[option.name] !== option.default)
    .map(({ name, label, description, choices }) => {
      const shown =
        choices.find((each) => each.value === rules[name])?.label ?? String(rules[name]);
      return h("li", { title: description }, h("span", {}, label), h("b", {}, shown));
    });
  return lines.length ? h("ul.summary", {}, lines) : h("p.muted", {}, say("lobby.usual_rules"));
}

/** @param {Game} game @param {Record<string, Value>} rules */
export function rulesPanel(game, rules) {
  return h(
    "details.panel.about",
    {},
    h("summary", {}, say("table.rules")),
    rulesSummary(game, rules),
    h("p", {}, say(`${game.area}.how`)),
    h("p.muted.keys", {}, say(`${game.area}.keys`)),
  );
}
