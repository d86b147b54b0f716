// A double tap does one thing, on every control of every page.
//
// The first tap often changes what lies under the finger: a dialog closes, or Pause turns into Play on. So a
// tap that comes soon after another, in the same place, is dropped before any control hears of it. However
// long a child drums, the taps act only on the control that they began on. A control that is meant to be
// tapped again and again, such as an arrow, says so with the attribute `data-repeats`.

const DOUBLE_TAP_MS = 450;
/** Three taps make a run, which goes on even with gaps as long as this. */
const RUN_GAP_MS = 800;
/** In a run, the same control acts again this long after it last did. */
const AGAIN_MS = 1200;
const SAME_PLACE_PIXELS = 36;
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=file], [type=submit])";
const REPEATS = `[data-repeats], ${TYPED_IN}`;

/** @param {Event} event */
const repeating = ({ target }) => (target instanceof Element ? target.closest(REPEATS) : null);

/** What a control is known by, even when it has been drawn afresh. @param {Event} event */
function controlKey({ target }) {
  const control = target instanceof Element ? target.closest("button, a, label, summary") : null;
  return control && (control.getAttribute("data-key") ?? control);
}

export function dropSecondTaps() {
  /** The last tap that acted. @type {{ at: number, key: Element | string | null, repeater: Element | null }} */
  let acted = { at: -Infinity, key: null, repeater: null };
  /** The last press, and how many came in a row at that spot. */
  let run = { x: 0, y: 0, at: -Infinity, taps: 0 };
  let isFingerAgain = false;

  /** @param {MouseEvent} event */
  function mayBeEcho(event) {
    if (acted.repeater && acted.repeater === repeating(event)) return false;
    return event.timeStamp - acted.at < AGAIN_MS || !acted.key || acted.key !== controlKey(event);
  }

  /** @param {PointerEvent} event */
  function pressed(event) {
    const [x, y, gap] = [event.clientX, event.clientY, event.timeStamp - run.at];
    const goesOn = Math.hypot(x - run.x, y - run.y) < SAME_PLACE_PIXELS && gap < RUN_GAP_MS;
    run = { x, y, at: event.timeStamp, taps: goesOn ? run.taps + 1 : 1 };
    const isDrumming = run.taps > 2 && acted.key !== controlKey(event);
    const isAgain = goesOn && (gap < DOUBLE_TAP_MS || isDrumming) && mayBeEcho(event);
    isFingerAgain = isAgain && event.pointerType !== "mouse";
    if (isAgain && repeating(event)) event.stopImmediatePropagation(); // The roll button acts as it goes down.
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    if (event.detail === 0) return; // A key, or a screen reader.
    // A mouse counts its own clicks, at the speed that its owner chose. Not every phone counts taps.
    if (isFingerAgain || (event.detail > 1 && mayBeEcho(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (controlKey(event) || repeating(event) || run.taps === 1) {
      acted = { at: event.timeStamp, key: controlKey(event), repeater: repeating(event) };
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
