// Keeps what must be tapped now in sight, by telling the stylesheet how much room is left for the board.

import { onResize, partOf } from "../dom.js";

/**
 * Sets `--above`, the height of the page's header and notices, and `--needed`, that of the `parts` in sight.
 * @param {HTMLElement} screen
 * @param {() => HTMLElement[]} parts
 */
export function measureRoom(screen, parts) {
  const above = [partOf(document, ".top"), partOf(document, "#notices")];
  /** @param {HTMLElement[]} elements @param {number} gap */
  const height = (elements, gap) => `${elements.reduce((sum, each) => sum + each.offsetHeight + gap, 0)}px`;

  function measure() {
    screen.style.setProperty("--above", height(above, 0));
    screen.style.setProperty("--needed", height(parts(), 10));
  }

  return { measure, stop: onResize([...above, ...parts()], measure) };
}
