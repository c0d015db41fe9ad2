/**
 * Playing without a pointer. A key presses the button whose `aria-keyshortcuts` names it, and the
 * arrows move among the buttons of a `data-arrows` group.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {ParentNode} within @param {string} selector */
function all(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  const isCovered = document.querySelector("dialog[open]");
  if (isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const button = all(document, "[aria-keyshortcuts]:not(:disabled)").find(
    (each) => each.getAttribute("aria-keyshortcuts") === key,
  );
  const arrow = ARROWS[key];
  if (button) {
    // Holding a key down may run through a record, but must not take card after card.
    if (!event.repeat || arrow) button.click();
    event.preventDefault();
  } else if (arrow && moveFocus(arrow)) {
    event.preventDefault();
  }
}

/** @param {[number, number]} direction @returns {boolean} Whether the key was used. */
function moveFocus([right, down]) {
  const group =
    document.querySelector("[role=dialog] [data-arrows]") ??
    document.querySelector("[data-arrows]");
  const buttons = group ? all(group, "button:not(:disabled)") : [];
  const current = buttons.find((button) => button === document.activeElement);
  let next;
  if (!current) {
    next = right ? (buttons.find((each) => each.matches(".playable")) ?? buttons[0]) : undefined;
  } else if (right) {
    next = buttons.at((buttons.indexOf(current) + right) % buttons.length);
  } else {
    const distance = (/** @type {HTMLElement} */ each) =>
      Math.hypot(each.offsetLeft - current.offsetLeft, each.offsetTop - current.offsetTop);
    next = buttons
      .filter((each) => (each.offsetTop - current.offsetTop) * down > 0)
      .sort((one, other) => distance(one) - distance(other))[0];
  }
  next?.focus();
  return Boolean(next);
}

/** What had the focus before a picker took it. @type {Element | null} */
let opener = null;

/**
 * Make a change to the page. What newly has `data-focus` gets the focus, and gives it back when
 * it goes.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const before = all(document, "[data-focus]");
  if (!before.length) opener = document.activeElement;
  change();
  const now = all(document, "[data-focus]");
  const target = now.length ? now.find((each) => !before.includes(each)) : before.length && opener;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}
