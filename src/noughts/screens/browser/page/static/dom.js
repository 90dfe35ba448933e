// Finding and making elements. Text only ever goes in as text, so a name cannot become markup.

const TOAST_MS = 4000;
const SMALLEST_PIXELS = 8;
let toastTimer = 0;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Change text only if it differs, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {string} id
 * @param {unknown} shown
 */
export function showIf(id, shown) {
  byId(id).hidden = !shown;
}

/**
 * Make text smaller until all of it fits, so that nothing is cut off and nothing else moves.
 * @param {HTMLElement} element which has a max-height
 */
export function fit(element) {
  element.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(element).fontSize);
  while (element.scrollHeight > element.clientHeight + 1 && size > SMALLEST_PIXELS) {
    element.style.fontSize = `${--size}px`;
  }
}

/**
 * Replace buttons without dropping somebody who is using the keyboard.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function replaceKeepingFocus(parent, children) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus"));
  parent.replaceChildren(...children);
  if (!focused) return;
  [...parent.querySelectorAll("button")]
    .find((button) => button.dataset.key === focused.dataset.key)
    ?.focus({ preventScroll: true });
}

/**
 * Act on a list's choice. Arrow keys only look through it, and Enter chooses.
 * @param {string} id
 * @param {(value: string) => void} act
 */
export function onChoice(id, act) {
  const list = fieldById(id);
  let [isByKey, before] = [false, ""];
  const isLooking = () => list.classList.contains("looking");
  const choose = () => {
    list.classList.remove("looking");
    act(list.value);
  };
  list.onkeydown = (event) => {
    if (event.key === "Enter" && isLooking()) {
      event.preventDefault();
      return choose();
    }
    if (!isLooking()) before = list.value;
    isByKey = !["Enter", " ", "Tab"].includes(event.key) && !event.altKey;
    setTimeout(() => {
      isByKey = false;
    });
  };
  list.onchange = () => (isByKey ? list.classList.add("looking") : choose());
  list.onblur = () => {
    if (isLooking()) list.value = before;
    list.classList.remove("looking");
  };
}

/**
 * Scroll to something under the board. On a phone only that part scrolls, so the board stays put.
 * @param {HTMLElement} element
 */
export function bringUp(element) {
  const below = byId("below");
  below.scrollBy(0, element.getBoundingClientRect().top - below.getBoundingClientRect().top);
}

/**
 * Add those options that a list lacks.
 * @param {string} id
 * @param {Record<string, string>} options
 */
export function offer(id, options) {
  const present = [...byId(id).querySelectorAll("option")].map(({ value }) => value);
  for (const [value, text] of Object.entries(options)) {
    if (!present.includes(value)) byId(id).append(html("option", { value }, text));
  }
}

/**
 * Have the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Set a state for assistive tools. Older browsers lack the properties, such as `ariaPressed`.
 * @param {Element} element
 * @param {"current" | "disabled" | "expanded" | "pressed"} state
 * @param {string | boolean} value
 */
export function setAria(element, state, value) {
  element.setAttribute(`aria-${state}`, String(value));
}

/**
 * Say something briefly. It takes the coach's place if that is in sight, so as to cover no control.
 * @param {string} text
 */
export function toast(text) {
  clearTimeout(toastTimer);
  const { top, left, width, height } = byId("saying").getBoundingClientRect();
  const isInSight = text && height && top >= Math.max(0, byId("below").getBoundingClientRect().top);
  const place = `top: ${top + height / 2}px; left: ${left - 6}px; width: ${width + 6}px`;
  byId("notices").style.cssText = isInSight ? place : "";
  byId("notices").classList.toggle("at-the-coach", Boolean(isInSight));
  setText("toast", text);
  toastTimer = window.setTimeout(() => text && toast(""), TOAST_MS);
}

/**
 * A page on plain http has no clipboard API, so the old command stands behind it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (html("textarea", { class: "unseen" }, text));
    document.activeElement?.after(field);
    field.select();
    if (document.execCommand("copy")) toast("Copied.");
    else prompt("Copy this:", text);
    field.remove();
  }
}

/**
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
