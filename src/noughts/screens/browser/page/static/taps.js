// One gesture is one action. What a first tap brings up must not take the second, nor a held key.

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PIXELS = 24;

export function guardAgainstRepeats() {
  let last = { time: -Infinity, x: 0, y: 0, control: /** @type {Element | null} */ (null) };

  /** @param {MouseEvent} event */
  function click(event) {
    if (!event.detail) return; // by the keyboard, or a screen reader
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("button, a");
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PIXELS;
    const isSecond = isNear && event.timeStamp - last.time < DOUBLE_TAP_MS;
    // An arrow is meant to be pressed again, and so is a square that a first tap has only chosen.
    // On a large board, the next square is a new choice however near it is.
    const isMeant =
      control === last.control
        ? control?.hasAttribute("data-repeats")
        : control?.matches(".squares *") && last.control?.matches(".squares *");
    last = { time: event.timeStamp, x: event.clientX, y: event.clientY, control };
    if (control && isSecond && !isMeant) {
      event.preventDefault();
      event.stopPropagation();
    } else if (control instanceof HTMLButtonElement) {
      control.focus({ preventScroll: true }); // which Safari does not do by itself
    }
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const isTyping = /** @type {Element} */ (event.target).matches(
      "input, textarea, [contenteditable]",
    );
    if (event.repeat && !isTyping && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  addEventListener("click", click, { capture: true });
  addEventListener("keydown", press, { capture: true });
}
