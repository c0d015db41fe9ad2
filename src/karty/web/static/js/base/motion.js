/**
 * This module animates cards, so that they slide to where a redraw has put them. A new element
 * flies in from the first `data-anchor` that its `data-from` names.
 */

const TIMING = { duration: 280, easing: "cubic-bezier(.2, .8, .2, 1)" };
const STAGGER_MS = 55;
const MOST_STAGGERED = 6;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Return a map from each element that has this attribute to its rectangle on the screen.
 * @param {string} attribute
 */
function measure(attribute) {
  const elements = [...document.querySelectorAll(`[${attribute}]`)];
  return new Map(elements.map((element) => [element, element.getBoundingClientRect()]));
}

/**
 * Run `change`, which redraws the page, and animate the cards that moved or appeared.
 * @param {() => void} change
 */
export function animated(change) {
  if (reducedMotion.matches || document.hidden) return change();
  const before = measure("data-from");
  const anchors = new Map(
    [...measure("data-anchor")].map(([element, box]) => [element.getAttribute("data-anchor"), box]),
  );
  change();
  let arrivals = 0;
  for (const [element, box] of measure("data-from")) {
    const names = element.getAttribute("data-from")?.split(" ") ?? [];
    const was = before.get(element);
    const origin = names.map((name) => anchors.get(name)).find(Boolean);
    if (was) slide(element, was, box, {}, 0);
    else if (origin) slide(element, origin, box, { opacity: 0.3 }, arrivals++);
  }
}

/**
 * Animate an element from one rectangle to another. `look` holds extra styles for the start of the
 * animation, and a higher `order` delays it, so that cards arrive one after another.
 * @param {Element} element @param {DOMRect} from @param {DOMRect} to
 * @param {Keyframe} look @param {number} order
 */
function slide(element, from, to, look, order) {
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  if (Math.hypot(x, y) < 1) return;
  const delay = Math.min(order, MOST_STAGGERED) * STAGGER_MS;
  element.animate([{ ...look, translate: `${x}px ${y}px`, offset: 0 }], {
    ...TIMING,
    delay,
    fill: "backwards",
  });
}
