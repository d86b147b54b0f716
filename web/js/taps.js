// A double tap does one thing, on every control of every page.
//
// The first tap often changes what lies under the finger: a dialog closes, or Pause turns into Play on. So a
// tap that comes soon after another, in the same place, is dropped before any control hears of it. A control
// that is meant to be tapped again and again, such as an arrow, says so with the attribute `data-repeats`.

const DOUBLE_TAP_MS = 450;
/** However a child drums, a tap counts again this long after the one that acted. */
const LONGEST_RUN_MS = 1200;
const SAME_PLACE_PIXELS = 36;
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=file], [type=submit])";
const REPEATS = `[data-repeats], ${TYPED_IN}`;

/** @param {Event} event */
const repeating = ({ target }) => (target instanceof Element ? target.closest(REPEATS) : null);

export function dropSecondTaps() {
  /** The last tap that acted. @type {{ x: number, y: number, at: number, control: Element | null }} */
  let acted = { x: 0, y: 0, at: -Infinity, control: null };
  let pressedAt = -Infinity;
  let isFingerAgain = false;

  /** @param {MouseEvent} event */
  const mayBeEcho = (event) =>
    event.timeStamp - acted.at < LONGEST_RUN_MS && !(acted.control && acted.control === repeating(event));

  /** @param {PointerEvent} event */
  function pressed(event) {
    const isNear = Math.hypot(event.clientX - acted.x, event.clientY - acted.y) < SAME_PLACE_PIXELS;
    const isAgain = isNear && event.timeStamp - pressedAt < DOUBLE_TAP_MS && mayBeEcho(event);
    [pressedAt, isFingerAgain] = [event.timeStamp, isAgain && event.pointerType !== "mouse"];
    if (isAgain && repeating(event)) event.stopImmediatePropagation(); // The roll button acts as it goes down.
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    if (event.detail === 0) return; // A key, or a screen reader.
    // A mouse counts its own clicks, at the speed that its owner chose. Not every phone counts taps.
    if (isFingerAgain || (event.detail > 1 && mayBeEcho(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      acted = { x: event.clientX, y: event.clientY, at: event.timeStamp, control: repeating(event) };
    }
  }

  /** @param {KeyboardEvent} event */
  function heldKey(event) {
    if (event.repeat && event.key === "Enter" && !repeating(event)) event.preventDefault();
  }

  addEventListener("pointerdown", pressed, true);
  addEventListener("click", clicked, true);
  addEventListener("keydown", heldKey, true);
}
