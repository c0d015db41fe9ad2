/**
 * This module makes a double tap count as one tap. The second tap is dropped, whether it lands on
 * the same control or on one that has appeared under the finger. Only a control with `data-repeats`
 * is exempt.
 */

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 12;
const CONTROLS = "button, a, summary, input[type=checkbox]";

/**
 * The last accepted tap, with the positions that the controls had at that moment.
 * @type {{time: number, control: Element, boxes: Map<Element, DOMRect>} | null}
 */
let first = null;

/**
 * Cancel this click if it is the second tap of a double tap. This listener must run before any
 * control's own.
 * @param {MouseEvent} event
 */
export function dropSecondTap(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const isByKey = event.detail === 0;
  if (!control || isByKey || control.hasAttribute("data-repeats")) return;
  if (isSecondTap(event, control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  // Controls behind a dialog are left out, since they appear under the finger when it closes.
  const layer = control.closest("dialog, [role=dialog]") ?? document;
  const controls = [...layer.querySelectorAll(CONTROLS)];
  const boxes = new Map(controls.map((each) => [each, each.getBoundingClientRect()]));
  first = { time: event.timeStamp, control, boxes };
}

/**
 * Return whether this click on `control` is the second tap of a double tap.
 * @param {MouseEvent} event @param {Element} control
 */
function isSecondTap(event, control) {
  if (!first || event.timeStamp - first.time > DOUBLE_TAP_MS) return false;
  if (control === first.control) return true;
  const [tapped, was] = [first.boxes.get(first.control), first.boxes.get(control)];
  // A tap on a nearby control that has not moved, such as the next card, is deliberate.
  const hasStayed =
    was && isWithin(event, was, 0) && Math.abs(was.left - control.getBoundingClientRect().left) < 2;
  return Boolean(tapped && isWithin(event, tapped, FINGER_PX) && !hasStayed);
}

/**
 * Return whether a click lies inside `box`, or within `margin` pixels of it.
 * @param {MouseEvent} event @param {DOMRect} box @param {number} margin
 */
function isWithin({ clientX: x, clientY: y }, box, margin) {
  const isAcross = x >= box.left - margin && x <= box.right + margin;
  return isAcross && y >= box.top - margin && y <= box.bottom + margin;
}
