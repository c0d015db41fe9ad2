/**
 * This module lets a person play with the keyboard alone. A key presses the button whose
 * `aria-keyshortcuts` names it, and the arrows move among the buttons of a `data-arrows` group.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Return the elements that match a selector, as an array.
 * @param {ParentNode} within @param {string} selector
 */
function findAll(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Handle a key press: click the button that has this shortcut, or move the focus with an arrow.
 * Keys are ignored in a form field, and while a modal dialog is open.
 * @param {KeyboardEvent} event
 */
export function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, select");
  const isCovered = document.querySelector("dialog[open]");
  if (isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const button = findAll(document, "[aria-keyshortcuts]:not(:disabled)").find(
    (each) => each.getAttribute("aria-keyshortcuts") === key,
  );
  const arrow = ARROWS[key];
  if (button) {
    // Holding a key down may step through a record, but must not take card after card.
    if (!event.repeat || arrow) button.click();
    event.preventDefault();
  } else if (arrow && moveFocus(arrow)) {
    event.preventDefault();
  }
}

/**
 * Move the focus to the next button in this direction, within the `data-arrows` group.
 * @param {[number, number]} direction @returns {boolean} Whether the key was used.
 */
function moveFocus([right, down]) {
  const group =
    document.querySelector("[role=dialog] [data-arrows]") ??
    document.querySelector("[data-arrows]");
  const buttons = group ? findAll(group, "button:not(:disabled)") : [];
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

/** The element that had the focus before a picker took it. @type {Element | null} */
let opener = null;

/**
 * Run `change`, which redraws the page, and then move the focus if needed. A new element with
 * `data-focus` gets the focus. When no such element is left, the focus returns to where it was.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const before = findAll(document, "[data-focus]");
  if (!before.length) opener = document.activeElement;
  change();
  const now = findAll(document, "[data-focus]");
  const target = now.length ? now.find((each) => !before.includes(each)) : before.length && opener;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}
