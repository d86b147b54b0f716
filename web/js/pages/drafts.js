// Keeps work that has not been saved yet, such as a half-edited board.

/**
 * Unsaved work, which outlasts a closed tab. With storage off or full, it lasts while the page is open.
 * @param {string} name
 */
export function draftOf(name) {
  const key = `companion.draft.1.${name}`;
  /** @param {() => any} work */
  const quietly = (work) => {
    try {
      return work();
    } catch {
      return null;
    }
  };
  return {
    read: () => quietly(() => JSON.parse(localStorage.getItem(key) ?? "null")),
    /** @param {unknown} value */
    keep: (value) => quietly(() => localStorage.setItem(key, JSON.stringify(value))),
    drop: () => quietly(() => localStorage.removeItem(key)),
  };
}
