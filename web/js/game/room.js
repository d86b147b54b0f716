// Keeps what must be tapped now in sight, by telling the stylesheet how much room is left for the board.

import { partOf } from "../dom.js";

/**
 * Sets `--above`, the height of the page's header and notices, and `--needed`, that of the `parts` in sight.
 * @param {HTMLElement} screen
 * @param {() => HTMLElement[]} parts
 */
export function measureRoom(screen, parts) {
  const above = [partOf(document, ".top"), partOf(document, "#notices")];
  /** @param {HTMLElement[]} elements @param {number} gap */
  const height = (elements, gap) => `${elements.reduce((sum, each) => sum + each.offsetHeight + gap, 0)}px`;
  let request = 0;

  function measure() {
    screen.style.setProperty("--above", height(above, 0));
    screen.style.setProperty("--needed", height(parts(), 10));
  }

  // Resizing inside an observer's own call would be reported as a loop.
  const observer = new ResizeObserver(() => (request = requestAnimationFrame(measure)));
  for (const element of [...above, ...parts()]) observer.observe(element);
  return {
    measure,
    stop() {
      observer.disconnect();
      cancelAnimationFrame(request);
    },
  };
}
