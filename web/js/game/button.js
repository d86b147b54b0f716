// The table's roll button on the screen. It sends only downs and ups: the table tells a tap from a hold.

import { post } from "../api.js";
import { dieFace } from "../die.js";
import { h } from "../dom.js";
import { t } from "../text.js";

// Longer than the table's debounce, which would take a shorter press for a spike.
const SHORTEST_EDGE_MS = 40;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function createButton() {
  const element = h(
    "button.arcade",
    { type: "button", "aria-describedby": "button-prompt" },
    dieFace(5),
    h("span", t("ui.button")),
  );
  const listening = new AbortController();
  /** @param {EventTarget} target @param {string} name @param {Listener} listener */
  const listen = (target, name, listener) =>
    target.addEventListener(name, listener, { signal: listening.signal, capture: true });
  let edges = Promise.resolve();
  let isDown = false;
  let isTabbing = false;

  /** @param {boolean} down */
  function set(down) {
    if (down === isDown) return;
    isDown = down;
    element.classList.toggle("pressed", down);
    edges = edges.then(() => post("/api/button", { down })).then(() => pause(SHORTEST_EDGE_MS));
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
