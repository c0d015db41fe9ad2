/** This module draws the other players' seats. */

/** @import { Player, Scene } from "../../types.js" */
/** @import { View } from "../makao.js" */

import { say } from "../../base/catalogue.js";
import { h } from "../../base/dom.js";
import { cardBack, cardChip } from "../../parts/cards.js";
import { avatar, button, hostMark, playerName, playerNote } from "../../parts/widgets.js";
import { isCatchable } from "./calls.js";
import { demandSign } from "./pickers.js";

const MOST_BACKS = 9;

/**
 * Draw every seat but the one at the bottom, from left to right in the initial order of play.
 * @param {Scene<View>} scene @param {(seat: number) => void} catchSeat
 */
export function otherSeats(scene, catchSeat) {
  const all = [...scene.players.entries()];
  const { near } = scene;
  const others = near === null ? all : [...all.slice(near + 1), ...all.slice(0, near)];
  return h(
    "ul.seats",
    { is: { [others.length > 3 ? "crowded" : "few"]: true, open: scene.view.hands } },
    others.map(([seat, player], at) => {
      const box = seatBox(scene, seat, player, () => catchSeat(seat));
      box.style.setProperty("--off-centre", String(at - (others.length - 1) / 2));
      box.style.setProperty("--held", String(scene.view.hand_sizes[seat] ?? 0));
      return box;
    }),
  );
}

/**
 * Draw one player's seat: their name, their cards, their badges, and either their last actions or a
 * button to catch them.
 * @param {Scene<View>} scene @param {number} seat @param {Player} player
 * @param {() => void} onCatch
 */
function seatBox(scene, seat, player, onCatch) {
  const { view, turn, you } = scene;
  const status = (!player.bot || player.vacated) && playerNote(player);
  const remark = player.fault ? say("bot.has_failed") : status;
  const count = view.hand_sizes[seat] ?? 0;
  const shown = view.hands?.[seat];
  const mayBeCaught = you !== null && turn !== null && isCatchable(scene, seat);
  const backs = Array.from({ length: Math.min(count, MOST_BACKS) }, (_, at) =>
    cardBack({ key: at, "data-from": "stock" }),
  );
  return h(
    "li.seat",
    { key: seat, "data-anchor": `seat:${seat}`, "aria-current": seat === turn && "true" },
    h(".who", {}, avatar(player), playerName(player)),
    shown
      ? h(".shown", {}, shown.map(cardChip))
      : h(
          ".fan",
          { role: "img", "aria-label": say("card.count", { count }), is: { last: count === 1 } },
          h("span.backs", {}, backs),
          h("b", {}, count),
        ),
    mayBeCaught
      ? button(".catch", say(`makao.catch.${view.call}`), onCatch, {
          shortcut: "C",
          "aria-label": say("makao.catch_label", { name: player.name }),
        })
      : h(".did", {}, lastActions(scene, seat) ?? (!remark && playerNote(player))),
    h(
      ".badges",
      {},
      seatBadges(scene, seat),
      remark ? h("span.badge", {}, remark) : hostMark(player),
    ),
  );
}

/**
 * Return the place of a seat that is out of cards, or else 0. A bot that has failed is placed last.
 * @param {Scene<View>} scene @param {number} seat
 */
export function placeOf({ view, players }, seat) {
  return view.out.filter((each) => !players[each]?.fault).indexOf(seat) + 1;
}

/**
 * Draw a seat's finishing place if it is out of cards, or else any turns that it must wait.
 * @param {Scene<View>} scene @param {number} seat
 */
export function seatBadges(scene, seat) {
  const count = scene.view.waits[seat] ?? 0;
  const place = placeOf(scene, seat);
  if (place) return h("span.badge.placed", {}, say("makao.place", { count: place }));
  return count > 0 && h("span.badge.waiting", {}, say("makao.waits", { count }));
}

/**
 * Draw a short summary of what this seat did last, or return null if it has done nothing yet.
 * @param {Scene<View>} scene @param {number} seat
 */
function lastActions({ events, view }, seat) {
  const end = events.findLastIndex((event) => event.seat === seat) + 1;
  if (!end) return null;
  let start = end;
  while (start > 0 && [seat, null].includes(events[start - 1]?.seat ?? null)) start--;
  const turnEvents = events.slice(start, end);
  const of = (/** @type {string} */ kind) => turnEvents.filter((event) => event.kind === kind);
  const drawn = of("draw").reduce((sum, event) => sum + (event.count ?? 0), 0);
  const demand = of("ask").at(-1)?.demand;
  const played = of("play").flatMap((event) => event.cards ?? []);
  const idle = turnEvents.findLast((event) => ["pass", "wait", "skip"].includes(event.kind));
  const words = (/** @type {string} */ kind) =>
    h("span", {}, say(`makao.did.${kind}`, { count: drawn }));
  return [
    of("caught").length > 0 && words("caught"),
    drawn > 0 && words("draw"),
    ...played.map(cardChip),
    demand && h("span.asks", {}, say("makao.did.ask"), h("span.chip", {}, demandSign(demand))),
    of("makao").length > 0 && h("strong", {}, say(`makao.call.${view.call}`)),
    idle && !drawn && !played.length && words(idle.kind),
  ];
}
