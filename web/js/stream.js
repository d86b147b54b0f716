// Keeps one stream of events open. Phones kill streams without a word, so silence counts as a fault.

const QUIET_MS = 1750; // The table pings after 1.4 s.
const LOST_MS = 4000;
const RETRY_MS = 1000;
const MOST_ATTEMPTS = 3;
// The browser's idle connections may all be dead too, and each attempt uses up one of them.
const QUICK_RETRIES = 6;
const QUICK_RETRY_MS = 180;

/**
 * `onEvent(name, data, isFirst)` hears the table, and `onLink(isUp)` whether it can be heard.
 * In silence, fresh attempts race the older ones, so that a slow table and a mended network both get through.
 * @param {(name: string, data: unknown, isFirst: boolean) => void} onEvent
 * @param {(isUp: boolean) => void} onLink
 */
export function createStream(onEvent, onLink) {
  /** @type {string} */
  let url;
  /** @type {EventSource[]} */
  let attempts = [];
  let heardAt = 0;
  let triedAt = 0;
  let lostAt = 0;
  let tries = 0;

  /** @param {EventSource | null} kept */
  function closeAllBut(kept) {
    attempts.filter((source) => source !== kept).forEach((source) => source.close());
    attempts = kept ? [kept] : [];
  }

  function attempt() {
    triedAt = performance.now();
    tries += 1;
    if (attempts.length === MOST_ATTEMPTS) attempts.shift()?.close();
    const source = new EventSource(url);
    let isFirst = true;
    attempts.push(source);
    for (const name of ["state", "cue", "frame", "ping"]) {
      source.addEventListener(name, (event) => {
        closeAllBut(source);
        heardAt = performance.now();
        lostAt = heardAt + LOST_MS;
        tries = 0;
        onEvent(name, JSON.parse(event.data), isFirst);
        isFirst = false;
        onLink(true);
      });
    }
    source.onerror = () => {
      source.close();
      attempts = attempts.filter((other) => other !== source);
      heardAt = -Infinity;
      lostAt = Math.min(lostAt, performance.now() + RETRY_MS * 1.5);
    };
  }

  function reopen() {
    // A browser has six connections to a host for all its tabs, so a hidden page gives its own back.
    closeAllBut(null);
    if (!url || document.hidden) return;
    heardAt = -Infinity;
    lostAt = performance.now() + RETRY_MS * 1.5;
    tries = 0;
    attempt();
  }

  setInterval(() => {
    if (!url || document.hidden) return;
    const now = performance.now();
    if (now > lostAt) onLink(false);
    const pause = tries <= QUICK_RETRIES ? QUICK_RETRY_MS : RETRY_MS;
    if (now - heardAt > QUIET_MS && now - triedAt >= pause) attempt();
  }, 200);
  document.addEventListener("visibilitychange", reopen);
  addEventListener("pageshow", (event) => event.persisted && reopen());
  addEventListener("online", reopen);
  addEventListener("offline", () => onLink(false));

  return {
    reopen,
    /** @param {string} address */
    open(address) {
      url = address;
      reopen();
    },
  };
}
