/**
 * A double tap is one tap. Its second half is dropped, whether it lands on the same control or on
 * one that has appeared under the finger. Only a control with `data-repeats` is exempt.
 */

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 12;
const CONTROLS = "button, a, summary, input[type=checkbox]";

/** @type {{time: number, control: Element, boxes: Map<Element, DOMRect>} | null} */
let first = null;

/** Listens to clicks before any control does. @param {MouseEvent} event */
export function dropSecondTap(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const isByKey = event.detail === 0;
  if (!control || isByKey || control.hasAttribute("data-repeats")) return;
  if (isSecondHalf(event, control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  // What a dialog covers is no neighbour: it appears under the finger when the dialog goes.
  const layer = control.closest("dialog, [role=dialog]") ?? document;
  const controls = [...layer.querySelectorAll(CONTROLS)];
  const boxes = new Map(controls.map((each) => [each, each.getBoundingClientRect()]));
  first = { time: event.timeStamp, control, boxes };
}

/** @param {MouseEvent} event @param {Element} control */
function isSecondHalf(event, control) {
  if (!first || event.timeStamp - first.time > DOUBLE_TAP_MS) return false;
  if (control === first.control) return true;
  const [tapped, was] = [first.boxes.get(first.control), first.boxes.get(control)];
  // A neighbour that has stood there all along, such as the next card, is meant.
  const hasStayed =
    was && isWithin(event, was, 0) && Math.abs(was.left - control.getBoundingClientRect().left) < 2;
  return Boolean(tapped && isWithin(event, tapped, FINGER_PX) && !hasStayed);
}

/** @param {MouseEvent} event @param {DOMRect} box @param {number} margin */
function isWithin({ clientX: x, clientY: y }, box, margin) {
  const isAcross = x >= box.left - margin && x <= box.right + margin;
  return isAcross && y >= box.top - margin && y <= box.bottom + margin;
}
