// Keeps work that has not been saved yet, such as a half-edited board.

const PREFIX = "companion.draft.1.";

/** Storage may be switched off, or full. @param {() => any} work */
function quietly(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/**
 * Unsaved work, which outlasts a closed tab.
 * @param {string} name
 */
export const draftOf = (name) => ({
  read: () => quietly(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null")),
  /** Says whether it could be kept. @param {unknown} value */
  keep: (value) => quietly(() => localStorage.setItem(PREFIX + name, JSON.stringify(value))) !== null,
  drop: () => quietly(() => localStorage.removeItem(PREFIX + name)),
});

/** The rest of the name of each draft whose name has this `start`. @param {string} start @returns {string[]} */
export const draftsUnder = (start) =>
  (quietly(() => Object.keys(localStorage)) ?? [])
    .filter((/** @type {string} */ key) => key.startsWith(PREFIX + start))
    .map((/** @type {string} */ key) => key.slice((PREFIX + start).length));
