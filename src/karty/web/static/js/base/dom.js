/** Building elements, and bringing the page in line with them. Text is never parsed as HTML. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, (event: any) => void>} Handlers */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<EventTarget, Handlers>} */
const handlersOf = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  if (event.currentTarget) handlersOf.get(event.currentTarget)?.[event.type]?.(event);
}

/** @param {Element} element @param {Handlers} handlers */
function listen(element, handlers) {
  handlersOf.set(element, handlers);
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
}

/**
 * An element. `on` holds listeners, `vars` CSS variables and `is` classes that may be off.
 * @param {string} selector A tag and its classes: "button.quiet".
 * @param {{on?: Handlers, vars?: Record<string, string | number>, is?: Record<string, unknown>,
 *   [attribute: string]: unknown}} [properties]
 * @param {...(Child | Child[])} children
 */
export function h(selector, { on = {}, vars = {}, is = {}, ...attributes } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  classes.push(...Object.keys(is).filter((name) => is[name]));
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const [name, value] of Object.entries(vars)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  listen(element, on);
  for (const child of children.flat()) {
    if (child === false || child === null || child === undefined) continue;
    element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * A drawing of one path in a square of 24 units, which screen readers pass over.
 * @param {string} outline @param {string} className
 */
export function drawing(outline, className) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return svg;
}

/**
 * Make the children of `parent` like `wanted`, keeping the nodes that are already there, and
 * with them the focus, typed text and a click that is under way. `key` tells siblings apart.
 * @param {Element} parent @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(kindOf(node), [...(spare.get(kindOf(node)) ?? []), node]);
  }
  const nodes = wanted.map((model) => {
    const node = spare.get(kindOf(model))?.shift();
    return node ? update(node, model) : model;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @param {Node} node */
function kindOf(node) {
  if (!(node instanceof Element)) return "text";
  return `${node.tagName} ${node.getAttribute("key") ?? node.classList[0]}`;
}

/** @param {Node} node @param {Node} model */
function update(node, model) {
  if (node instanceof Element && model instanceof Element) {
    copyAttributes(node, model);
    listen(node, handlersOf.get(model) ?? {});
    const chosen = model instanceof HTMLSelectElement ? model.value : "";
    patch(node, [...model.childNodes]);
    if (node instanceof HTMLSelectElement) node.value = chosen;
    if (node instanceof HTMLInputElement) showValue(node);
  } else if (node.nodeValue !== model.nodeValue) {
    node.nodeValue = model.nodeValue;
  }
  return node;
}

/** @param {Element} node @param {Element} model */
function copyAttributes(node, model) {
  for (const { name } of [...node.attributes]) {
    // Whether a <details> is open is the reader's choice.
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) === value || name === "open") continue;
    // The content security policy forbids the style attribute, but not the property.
    if (name === "style" && node instanceof HTMLElement) node.style.cssText = value;
    else node.setAttribute(name, value);
  }
}

/** @param {HTMLInputElement} input */
function showValue(input) {
  const isBeingTyped = input === document.activeElement && input.type !== "range";
  // A number that is out of range stays, beside the words that say so.
  if (input.type === "number" && !input.validity.valid) return;
  if (input.type === "checkbox") input.checked = input.defaultChecked;
  else if (input.hasAttribute("value") && !isBeingTyped) input.value = input.defaultValue;
}
