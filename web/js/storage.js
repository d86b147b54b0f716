// What this phone keeps when the page is closed: its own choices, and drafts of work that has not been saved yet.

const DRAFTS = "companion.draft.1.";

/** Storage may be switched off, or full. @param {() => any} work */
function quietly(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** @param {string} key */
export const stored = (key) => ({
  read: () => quietly(() => JSON.parse(localStorage.getItem(key) ?? "null")),
  /** Says whether it could be kept. @param {unknown} value */
  keep: (value) => quietly(() => localStorage.setItem(key, JSON.stringify(value))) !== null,
  drop: () => quietly(() => localStorage.removeItem(key)),
});

/** @param {string} name */
export const draftOf = (name) => stored(DRAFTS + name);

/** With drafts named "board.1" and "board.2", `draftsUnder("board.")` is ["1", "2"]. @param {string} start */
export function draftsUnder(start) {
  /** @type {string[]} */
  const keys = quietly(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(DRAFTS + start)).map((key) => key.slice((DRAFTS + start).length));
}
