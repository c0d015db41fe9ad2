/** A table before the deal: the link, who sits at it, and the house rules. */

/** @import { Player, State } from "./types.js" */
/** @typedef {(command: object) => void} Send */

import { catalogue, gameNamed, say } from "./catalogue.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";
import { preferences, remember } from "./preferences.js";
import { optionRow, rulesForm, rulesSummary } from "./rules.js";
import { avatar, button, iconButton, LEVELS, playerName, playerNote, segments } from "./widgets.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {State} state @param {Send} send */
export function lobby(state, send) {
  return h(
    "main.lobby",
    {},
    h("h1", {}, say(`game.${state.game}.title`)),
    h(".column", {}, state.you !== null && invitation(), seats(state, send)),
    houseRules(state, send),
  );
}

/** @param {string} placeholder @param {boolean} [required] */
export function nameField(placeholder, required = false) {
  return h("input", {
    name: "nickname",
    autocomplete: "nickname",
    maxlength: catalogue.longest_name,
    value: preferences.name,
    placeholder,
    required,
    "aria-label": say("lobby.your_name"),
    on: { input: ({ target }) => remember({ name: target.value }) },
  });
}

function invitation() {
  return h(
    "section.panel.invitation",
    {},
    h("h2", {}, say("lobby.invite")),
    h(
      ".joined",
      {},
      h("input.link", { readonly: true, value: location.href, "aria-label": say("lobby.invite") }),
      button(".outlined", say("lobby.copy"), copyLink),
    ),
    LOOPBACK.test(location.hostname) && h("p.muted", {}, say("lobby.loopback")),
  );
}

async function copyLink() {
  /** @type {HTMLInputElement | null} */ (document.querySelector("input.link"))?.select();
  // Over plain HTTP, as on a home network, browsers offer only the older way.
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) toast(say("lobby.copied"));
}

/** @param {State} state @param {Send} send */
function seats(state, send) {
  const [fewest, most] = gameNamed(state.game).seats;
  const hasRoom = state.players.length < most;
  return h(
    "section.panel.seating",
    {},
    h("h2", {}, say("lobby.players", { count: state.players.length, most })),
    h(
      "ul.players",
      {},
      state.players.map((player, seat) => seatRow(state, player, seat, send)),
    ),
    state.you === null && hasRoom && sitForm(send),
    state.host && hasRoom && botButtons(send),
    state.host
      ? button(".primary.large", say("lobby.start"), () => send({ type: "start" }), {
          disabled: state.players.length < fewest,
        })
      : h("p.muted", {}, say(state.you === null ? "lobby.or_watch" : "lobby.waiting")),
  );
}

/** @param {State} state @param {Player} player @param {number} seat @param {Send} send */
function seatRow(state, player, seat, send) {
  const isYou = seat === state.you;
  const label = isYou ? say("lobby.stand_up") : say("lobby.remove", { name: player.name });
  return h(
    "li",
    { key: player.name },
    avatar(player),
    isYou ? ownName(player, send) : playerName(player),
    h("small.muted", {}, isYou ? say("table.you") : playerNote(player)),
    state.number > 0 && h("b.wins", { title: say("table.score") }, player.wins),
    isYou !== state.host &&
      iconButton("close", label, () => send({ type: "remove", name: player.name })),
  );
}

/** @param {Player} player @param {Send} send */
function ownName({ name }, send) {
  /** @param {{target: HTMLInputElement}} event */
  const change = ({ target }) => {
    remember({ name: target.value });
    send({ type: "sit", name: target.value });
  };
  const maxlength = catalogue.longest_name;
  return h("input.name", {
    value: name,
    maxlength,
    "aria-label": say("lobby.your_name"),
    on: { change },
  });
}

/** @param {Send} send */
function sitForm(send) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    send({ type: "sit", name: preferences.name });
  };
  return h(
    "form.joined",
    { on: { submit } },
    nameField(say("lobby.your_name"), true),
    h("button.button.primary", {}, say("lobby.sit")),
  );
}

/** @param {Send} send */
function botButtons(send) {
  return h(
    ".field.bots",
    { role: "group", "aria-label": say("lobby.add_bot") },
    h("span", {}, say("lobby.add_bot")),
    LEVELS.map((level) =>
      button("", say(`level.${level}`), () => send({ type: "add_bot", level })),
    ),
  );
}

/** @param {State} state @param {Send} send */
function houseRules(state, send) {
  const game = gameNamed(state.game);
  const configure = (/** @type {object} */ changes) => send({ type: "configure", ...changes });
  const content = state.host
    ? [
        segments(
          say("home.game"),
          catalogue.games.map((each) => each.name),
          state.game,
          (name) => say(`game.${name}.title`),
          (name) => configure({ game: name }),
        ),
        game.most_rounds !== null &&
          optionRow(roundsOption(state.rounds, game.most_rounds), state.rounds, (rounds) =>
            configure({ rounds }),
          ),
        ...rulesForm(game, state.rules, (name, value) => configure({ rules: { [name]: value } })),
      ]
    : [
        game.most_rounds !== null && h("p", {}, `${say("lobby.rounds")}: ${state.rounds}`),
        rulesSummary(game, state.rules),
        h("p", {}, say(`${game.area}.how`)),
      ];
  return h("section.panel.options", {}, h("h2", {}, say("lobby.rules")), content);
}

/** @param {number} rounds @param {number} most @returns {import("./types.js").Option} */
function roundsOption(rounds, most) {
  return {
    name: "rounds",
    label: say("lobby.rounds"),
    description: say("lobby.rounds_note"),
    default: rounds,
    choices: [],
    bounds: [1, most],
  };
}
