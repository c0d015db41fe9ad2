/** This module builds elements and updates the page to match. Text is never parsed as HTML. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, (event: any) => void>} Handlers */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<EventTarget, Handlers>} */
const handlersOf = new WeakMap();

/**
 * Pass an event to the handler that its element currently has for that type of event.
 * @param {Event} event
 */
function dispatch(event) {
  if (event.currentTarget) handlersOf.get(event.currentTarget)?.[event.type]?.(event);
}

/**
 * Set an element's event handlers, replacing any that it had.
 * @param {Element} element @param {Handlers} handlers
 */
function listen(element, handlers) {
  handlersOf.set(element, handlers);
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
}

/**
 * Create an HTML element with these children. Among the properties, `on` holds event listeners,
 * `vars` holds CSS variables, and `is` maps class names to whether they apply. All other properties
 * become attributes. Attributes and children that are false, null or undefined are left out.
 * @param {string} selector A tag and its classes, as in "button.quiet". The default tag is div.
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
 * Create an SVG image of one path in a square of 24 units, hidden from screen readers.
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
 * Update the children of `parent` to match `wanted`. Existing nodes are reused, which preserves the
 * focus, typed text and a click that is under way. A `key` attribute tells siblings apart.
 * @param {Element} parent @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(matchingKey(node), [...(spare.get(matchingKey(node)) ?? []), node]);
  }
  const nodes = wanted.map((model) => {
    const node = spare.get(matchingKey(model))?.shift();
    return node ? update(node, model) : model;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, place) => {
    const there = parent.childNodes[place] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/**
 * Return the text by which `patch` pairs old and new nodes: the tag, with the `key` attribute or
 * else the first class.
 * @param {Node} node
 */
function matchingKey(node) {
  if (!(node instanceof Element)) return "text";
  return `${node.tagName} ${node.getAttribute("key") ?? node.classList[0]}`;
}

/**
 * Change `node` in place to match `model`, and return `node`.
 * @param {Node} node @param {Node} model
 */
function update(node, model) {
  if (node instanceof Element && model instanceof Element) {
    const isEdited = node instanceof HTMLInputElement && node.value !== node.defaultValue;
    copyAttributes(node, model);
    listen(node, handlersOf.get(model) ?? {});
    const chosen = model instanceof HTMLSelectElement ? model.value : "";
    patch(node, [...model.childNodes]);
    if (node instanceof HTMLSelectElement) node.value = chosen;
    if (node instanceof HTMLInputElement) syncInputValue(node, isEdited);
  } else if (node.nodeValue !== model.nodeValue) {
    node.nodeValue = model.nodeValue;
  }
  return node;
}

/**
 * Give `node` the same attributes as `model`, except for `open`.
 * @param {Element} node @param {Element} model
 */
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

/**
 * Make an input show the value in its attributes, unless the user is typing in it.
 * @param {HTMLInputElement} input @param {boolean} isEdited Whether the user has changed its text.
 */
function syncInputValue(input, isEdited) {
  const isBeingTyped = isEdited && input === document.activeElement && input.type !== "range";
  // A number that is out of range stays, beside the message that reports it.
  if (input.type === "number" && !input.validity.valid) return;
  if (input.type === "checkbox") input.checked = input.defaultChecked;
  else if (input.hasAttribute("value") && !isBeingTyped) input.value = input.defaultValue;
}
