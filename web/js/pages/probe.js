// Lights chosen LEDs in place of the game, for as long as a page needs them.

import { complain, request } from "../api.js";
import { listen, together } from "../dom.js";
import { live, on } from "../live.js";

const RENEW_MS = 20000;
/** @type {{ body: Lit, onerror: (error: Error) => unknown } | null} */
let waiting = null;
let isSending = false;

/**
 * One request at a time, and only the newest of those that wait, so that the lights end as last asked.
 * @param {Lit} body
 * @param {(error: Error) => unknown} [onerror]
 */
async function send(body, onerror = () => {}) {
  waiting = { body, onerror };
  if (isSending) return;
  isSending = true;
  while (waiting) {
    const next = waiting;
    waiting = null;
    await request("POST", "/api/lights/show", next.body).catch(next.onerror);
  }
  isSending = false;
}

/** `show` takes a body of /api/lights/show. The table takes the lights back after a minute or a move, so it is renewed. */
export function createProbe() {
  /** @type {Lit | null} */
  let shown = null;
  let { version } = live.state;
  const renew = () => shown && !document.hidden && send(shown);
  const timer = setInterval(renew, RENEW_MS);
  const stopState = on("state", (state) => {
    if (state.version !== version) renew();
    version = state.version;
  });
  return {
    /** @param {Lit} body */
    show(body) {
      shown = body;
      send(body, complain);
    },
    stop: together(stopState, listen(document, "visibilitychange", renew), () => {
      clearInterval(timer);
      if (shown) send({});
    }),
  };
}
