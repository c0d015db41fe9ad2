/** The lobby shows a table before the deal: its link, its players and its house rules. */

/** @import { Player, Send, State } from "../types.js" */

import { catalogue, gameNamed, say } from "../base/catalogue.js";
import { h } from "../base/dom.js";
import { toast } from "../base/notices.js";
import { remember } from "../base/preferences.js";
import { formIsValid, roundsRow, rulesForm, rulesSummary } from "../parts/rules.js";
import {
  button,
  iconButton,
  levelName,
  playerName,
  playerNote,
  segments,
} from "../parts/widgets.js";
import { clockRow, clockText, isMember, playerRow, sitForm } from "./players.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Draw the whole lobby page. @param {State} state @param {Send} send */
export function lobby(state, send) {
  return h(
    "main.lobby",
    {},
    h("h1", {}, gameNamed(state.game).title),
    h(".column", {}, (state.you !== null || state.host) && invitation(), seatingPanel(state, send)),
    houseRules(state, send),
  );
}

/** Draw the panel with the table's link and its QR code. */
function invitation() {
  const qrCode = `${location.pathname.replace("/t/", "/api/tables/")}/qr`;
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
    h("img.qr", { src: qrCode, alt: say("lobby.qr") }),
    LOOPBACK.test(location.hostname) && h("p.muted", {}, say("lobby.loopback")),
  );
}

/** Copy the table's link to the clipboard. */
async function copyLink() {
  /** @type {HTMLInputElement | null} */ (document.querySelector("input.link"))?.select();
  // Over plain HTTP, as on a home network, browsers offer only `execCommand` for copying.
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) toast(say("lobby.copied"));
}

/**
 * Draw the list of players, with the controls to sit down, add a bot and deal.
 * @param {State} state @param {Send} send
 */
function seatingPanel(state, send) {
  const [fewest, most] = gameNamed(state.game).seats;
  const hasRoom = state.players.length < most;
  return h(
    "section.panel.seating",
    {},
    h("h2", {}, say("lobby.players", { count: state.players.length, most })),
    state.number > 0 && h("h2.caption", {}, say("table.score")),
    h(
      "ul.players",
      {},
      state.players.map((player, seat) => seatRow(state, player, seat, send)),
    ),
    queueList(state, send),
    state.watchers > 0 &&
      state.you !== null &&
      h("p.muted.watchers", {}, say("lobby.watchers", { count: state.watchers })),
    !isMember(state) && seatOffer(state, hasRoom, send),
    substitutesText(state),
    state.host && hasRoom && botButtons(state, send),
    state.host
      ? button(
          ".primary.large",
          say("lobby.start"),
          () => formIsValid() && send({ type: "start" }),
          {
            disabled: state.players.length < fewest,
          },
        )
      : h("p.muted.awaited", {}, waitingText(state)),
  );
}

/**
 * Draw the form with which a watcher takes a free seat, takes a bot's, or queues for one.
 * @param {State} state @param {boolean} hasRoom @param {Send} send
 */
function seatOffer({ gives_way: bot }, hasRoom, send) {
  let remark = say("lobby.or_watch");
  if (!hasRoom) remark = bot ? say("lobby.bots_seat", { name: bot }) : say("lobby.full");
  return [
    sitForm(say(hasRoom || bot ? "lobby.sit" : "lobby.queue"), send),
    h("p.muted", {}, remark),
  ];
}

/**
 * Draw the people who wait until a seat is free, or return false if there are none.
 * @param {State} state @param {Send} send
 */
function queueList({ queue, queued, host }, send) {
  /** @param {string} name */
  const row = (name) =>
    h(
      "li",
      { key: name },
      playerName({ name }),
      h("small.muted", {}, say("lobby.queuing")),
      (host || name === queued) &&
        iconButton("close", say("lobby.remove", { name }), () => send({ type: "remove", name })),
    );
  return queue.length > 0 && h("ul.players.queue", { key: "queue" }, queue.map(row));
}

/** Draw a sentence for each bot that sits this game out. @param {State} state */
function substitutesText({ players, game }) {
  const title = gameNamed(game).title;
  return players.flatMap(({ name, replaces }) => {
    if (!replaces) return [];
    const absent = `${replaces.name} (${playerNote(replaces)})`;
    return h("p.muted.substitute", {}, say("lobby.substitute", { absent, game: title, name }));
  });
}

/**
 * Return the text that anyone but the host sees in place of the Deal button.
 * @param {State} state
 */
function waitingText(state) {
  const { host_name: name, idle, patience } = state;
  if (name === null) return say("lobby.no_host");
  if (idle) return say("lobby.idle", { name });
  const waiting = say("lobby.waiting", { name });
  return isMember(state) ? `${waiting} ${say("table.role_passes", { count: patience })}` : waiting;
}

/**
 * Draw one player's row, with a button to remove them if this user may do so.
 * @param {State} state @param {Player} player @param {number} seat @param {Send} send
 */
function seatRow(state, player, seat, send) {
  const isYou = seat === state.you;
  const label = isYou ? say("lobby.stand_up") : say("lobby.remove", { name: player.name });
  const mayRemove = isYou ? state.players.some((each) => each !== player && !each.bot) : state.host;
  const remove = () => send({ type: "remove", name: player.name });
  const name = isYou ? ownNameField(player, send) : null;
  return playerRow(state, seat, name, mayRemove && iconButton("close", label, remove));
}

/**
 * Draw the field in which a seated player can change their own name.
 * @param {Player} player @param {Send} send
 */
function ownNameField({ name }, send) {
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

/**
 * Draw a button for each kind of bot that the host can add.
 * @param {State} state @param {Send} send
 */
function botButtons(state, send) {
  return h(
    ".bots",
    { role: "group", "aria-label": say("lobby.add_bot") },
    h("span.muted", {}, say("lobby.add_bot")),
    gameNamed(state.game).levels.map((level) =>
      button("", levelName(level), () => send({ type: "add_bot", level })),
    ),
  );
}

/**
 * Draw the house rules: as a form for the host, and as a summary for everyone else.
 * @param {State} state @param {Send} send
 */
function houseRules(state, send) {
  const game = gameNamed(state.game);
  const configure = (/** @type {object} */ changes) => send({ type: "configure", ...changes });
  const reset = () => configure({ rules: game.rules, rounds: game.rounds?.usual });
  const content = state.host
    ? [
        segments(
          say("home.game"),
          catalogue.games,
          game,
          (each) => each.title,
          (each) => configure({ game: each.name }),
        ),
        clockRow(state, send),
        roundsRow(game, state.rounds, (rounds) => configure({ rounds })),
        ...rulesForm(game, state.rules, configure, reset),
      ]
    : [
        h("p", {}, `${say("clock.label")}: ${clockText(state.clock)}`),
        game.rounds && h("p", {}, `${say("lobby.rounds")}: ${state.rounds}`),
        rulesSummary(game, state.rules),
      ];
  return h("section.panel.options", {}, h("h2", {}, say("lobby.rules")), content);
}
