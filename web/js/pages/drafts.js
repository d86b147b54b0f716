// Keeps work that has not been saved yet, such as a half-edited board.

/**
 * Unsaved work, which outlasts a reload of this tab. With storage off or full, it lasts while the page is open.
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
    read: () => quietly(() => JSON.parse(sessionStorage.getItem(key) ?? "null")),
    /** @param {unknown} value */
    keep: (value) => quietly(() => sessionStorage.setItem(key, JSON.stringify(value))),
    drop: () => quietly(() => sessionStorage.removeItem(key)),
  };
}
