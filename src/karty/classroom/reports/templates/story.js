/** This script lets a student step through the game on their feedback page. */

/**
 * @typedef {object} Story The data that `Story.as_data` in story.py writes into the page.
 * @property {string[]} parts The `data-part` of each element that changes from step to step.
 * @property {string[]} texts Every distinct sentence, note and row of cards.
 * @property {number[][]} steps For each step, the index in `texts` of each part's content.
 * @property {number[]} faults The steps that are faults.
 * @property {number} opensAt The step that is shown first.
 */

const SWIPE_PIXELS = 40;

/** @type {Record<string, string>} */
const MOVE_OF_KEY = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

/**
 * Return the story's element that matches a selector.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function find(selector, kind) {
  const found = document.querySelector(`#story ${selector}`);
  if (!(found instanceof kind)) throw new Error(`The story has no ${selector}.`);
  return found;
}

/** @type {Story} */
const story = JSON.parse(find("script", HTMLScriptElement).text);
const lastStep = story.steps.length - 1;
const deck = find("template", HTMLTemplateElement).content;
const slider = find("input", HTMLInputElement);
const counter = find("output", HTMLOutputElement);
const felt = find(".felt", HTMLElement);
const buttons = [...find(".controls", HTMLElement).querySelectorAll("button")];

/** Return the step to which a move, such as "next", leads. @param {string | undefined} move */
function stepAfter(move) {
  const step = slider.valueAsNumber;
  /** @type {Record<string, number>} */
  const targets = { first: 0, back: step - 1, next: step + 1, last: lastStep };
  return Math.min(Math.max(targets[move ?? ""] ?? step, 0), lastStep);
}

/** Draw a row of cards by copying them from the deck. @param {string} row Such as "7H KS". */
function drawCards(row) {
  return row
    .split(" ")
    .flatMap((card) => deck.querySelector(`[data-card="${card}"] > *`)?.cloneNode(true) ?? []);
}

/** Show a step's sentence and table, and bring the controls up to date. @param {number} step */
function show(step) {
  slider.valueAsNumber = step;
  story.steps[step]?.forEach((textIndex, partIndex) => {
    const element = document.querySelector(`#story [data-part="${story.parts[partIndex]}"]`);
    const text = story.texts[textIndex] ?? "";
    element?.replaceChildren(...(element.matches(".cards") ? drawCards(text) : [text]));
  });
  find(".told", HTMLElement).classList.toggle("fault", story.faults.includes(step));
  counter.value = (counter.dataset.template ?? "").replace("#", String(step));
  // A button that was really disabled would lose the keyboard's focus.
  for (const button of buttons) {
    button.setAttribute("aria-disabled", String(stepAfter(button.dataset.go) === step));
  }
}

/** Step with the arrow keys, and with Home and End in the story. @param {KeyboardEvent} event */
function onKey(event) {
  const move = MOVE_OF_KEY[event.key];
  const isInStory = event.target instanceof Element && event.target.closest("#story");
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isInStory || (event.target === document.body && event.key.startsWith("Arrow"))) {
    event.preventDefault();
    show(stepAfter(move));
  }
}

let swipeStart = 0;
felt.addEventListener("pointerdown", (event) => {
  swipeStart = event.clientX;
});
felt.addEventListener("pointerup", (event) => {
  const distance = event.clientX - swipeStart;
  if (Math.abs(distance) >= SWIPE_PIXELS) show(stepAfter(distance < 0 ? "next" : "back"));
});
for (const button of buttons) {
  button.addEventListener("click", () => show(stepAfter(button.dataset.go)));
}
slider.addEventListener("input", () => show(slider.valueAsNumber));
document.addEventListener("keydown", onKey);

show(story.opensAt);
for (const element of document.querySelectorAll(".with-script, .without-script")) {
  element.toggleAttribute("hidden", element.matches(".without-script"));
}
