// dieFace(4) draws a die. With no face, it is one that has not been thrown.

import { svg } from "./dom.js";

/** The pips of each face, among nine cells in reading order. */
export const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number | null} [face] */
export function dieFace(face) {
  /** @param {number} cell */
  const pip = (cell) =>
    svg("circle", { cx: 16 + 14 * (cell % 3), cy: 15 + 14 * Math.floor(cell / 3), r: face === 1 ? 8 : 5.2 });
  return svg(
    "svg.die",
    { viewBox: "0 0 60 62", "aria-hidden": true },
    svg("rect.die-side", { x: 1, y: 5, width: 58, height: 56, rx: 14 }),
    svg("rect", { x: 1, y: 1, width: 58, height: 56, rx: 14 }),
    face ? PIPS[face].map(pip) : svg("path.die-mark", { d: "M21 22c0-12 18-12 18 0 0 6-9 6-9 13M30 44v.1" }),
  );
}
