// The table's roll button on the screen. It says how long each press lasts, and the table tells a tap from a hold.

import { post } from "../api.js";
import { dieFace } from "../die.js";
import { h } from "../dom.js";
import { t } from "../text.js";

// While the button is down the table is told so this often, until no hold could need longer.
const REPORT_MS = 125;
const LONGEST_HOLD_SECONDS = 16;

export function createButton() {
  const element = h(
    "button.arcade",
    { type: "button", "aria-describedby": "button-prompt", "data-repeats": true },
    dieFace(5),
    h("span", t("ui.button")),
  );
  const listening = new AbortController();
  /** @param {EventTarget} target @param {string} name @param {Listener} listener */
  const listen = (target, name, listener) =>
    target.addEventListener(name, listener, { signal: listening.signal, capture: true });
  /** @type {Promise<unknown>} */
  let reports = Promise.resolve();
  let unanswered = 0;
  let pressedAt = 0;
  /** @type {number | undefined} */
  let reporting;
  let isDown = false;
  let isTabbing = false;

  const secondsDown = () => Math.min(LONGEST_HOLD_SECONDS, (performance.now() - pressedAt) / 1000);

  /** Each report waits for the one before, so that they arrive in order. @param {number} seconds */
  function report(seconds) {
    const body = { down: isDown, seconds };
    unanswered += 1;
    reports = reports.then(() => post("/api/button", body)).finally(() => (unanswered -= 1));
  }

  function stillDown() {
    if (unanswered) return;
    const seconds = secondsDown();
    if (seconds === LONGEST_HOLD_SECONDS) clearInterval(reporting);
    report(seconds);
  }

  /** @param {boolean} down */
  function set(down) {
    if (down === isDown) return;
    isDown = down;
    element.classList.toggle("pressed", down);
    clearInterval(reporting);
    if (down) {
      pressedAt = performance.now();
      reporting = setInterval(stillDown, REPORT_MS);
    }
    report(down ? 0 : secondsDown());
  }

  // The space bar is the button, unless somebody is working the page by keyboard or typing.
  /** @param {KeyboardEvent} event */
  function isButtonKey({ key, target }) {
    if (target === element) return key === " " || key === "Enter";
    const isControl = target instanceof Element && target.matches("button, [role=button]");
    const isTaken = document.querySelector("dialog[open]") || (isTabbing && isControl);
    return key === " " && !isTaken;
  }

  listen(element, "pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    set(true);
  });
  for (const name of ["pointerup", "pointercancel"]) listen(element, name, () => set(false));
  listen(element, "contextmenu", (event) => event.preventDefault());
  listen(element, "click", (event) => event.detail === 0 && !event.pointerType && [true, false].forEach(set));
  listen(document, "pointerdown", () => (isTabbing = false));
  listen(document, "keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    if (!isButtonKey(event)) return;
    event.preventDefault();
    if (!event.repeat) set(true);
  });
  listen(document, "keyup", (event) => {
    if (!isDown || !(event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    set(false);
  });
  listen(window, "blur", (event) => event.target === window && set(false));

  return {
    element,
    stop() {
      set(false);
      listening.abort();
    },
  };
}
