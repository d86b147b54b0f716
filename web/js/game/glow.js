// The LEDs, each at its real place, as they would shine through the printed sheet.
// A menu's picture has nothing to do with the sheet, so the stylesheet then shows the lights alone.

import { h, partOf, range } from "../dom.js";
import { live } from "../live.js";

const PIXELS_A_PITCH = 8;
/** How far an LED's light spreads in the paper, as a standard deviation in pitches: 4 mm on a panel. */
const GLOW = 0.4;
const PANEL = 16;
const GAMMA = 2.2;
/** How much brighter than the room's light a spot is, with the LED at its brightest. */
const STRENGTH = 1.2;

/**
 * The light that falls on each pixel, as red, green and blue. The light of neighbours adds up.
 * @param {Board} board @param {Uint8Array} frame @param {number} side
 */
function lightOn({ led_points: points, size, shape }, frame, side) {
  // A strip has walls between its LEDs, which keep each light in its own cell.
  const reach = Math.ceil((size === PANEL && shape === "grid" ? 3 * GLOW : 0.5) * PIXELS_A_PITCH);
  const light = new Float32Array(3 * side * side);
  /** The pixels near a place along one edge, each with its share of the light. @param {number} at */
  const near = (at) =>
    range(2 * reach, Math.round(at * PIXELS_A_PITCH) - reach)
      .filter((pixel) => pixel >= 0 && pixel < side)
      .map((pixel) => [pixel, Math.exp(-((((pixel + 0.5) / PIXELS_A_PITCH - at) / GLOW) ** 2) / 2)]);
  points.forEach((point, led) => {
    const levels = [...frame.subarray(3 * led, 3 * led + 3)].map((part) => (part / 255) ** GAMMA);
    if (!point || !levels.some(Boolean)) return;
    const [columns, rows] = point.map(near);
    for (const [y, down] of rows) {
      for (const [x, across] of columns) {
        for (let part = 0; part < 3; part++) light[3 * (y * side + x) + part] += levels[part] * down * across;
      }
    }
  });
  return light;
}

/** @param {BoardView} board */
export function createGlow(board) {
  const canvas = h("canvas.glow");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  partOf(board.element, "img").before(canvas);
  board.element.classList.add("backlit");
  /** @type {Live["frame"]} */
  let frame;
  /** @type {number | null} */
  let request;

  function paint() {
    request = null;
    board.element.classList.toggle("in-menu", Boolean(live.cue?.menu));
    if (!board.data || !frame) return;
    const side = Math.round(board.data.size * PIXELS_A_PITCH);
    if (canvas.width !== side) canvas.width = canvas.height = side;
    const [light, image] = [lightOn(board.data, frame, side), pen.createImageData(side, side)];
    for (let pixel = 0; pixel < side * side; pixel++) {
      const level = Math.max(light[3 * pixel], light[3 * pixel + 1], light[3 * pixel + 2]);
      if (!level) continue;
      // A dim LED is a pale tint on paper, not a dark spot.
      for (let part = 0; part < 3; part++) image.data[4 * pixel + part] = 255 * (light[3 * pixel + part] / level) ** (1 / GAMMA);
      image.data[4 * pixel + 3] = 255 * (STRENGTH * level) ** 0.8;
    }
    pen.putImageData(image, 0, 0);
  }

  /** @param {Live["frame"]} latest */
  return (latest) => {
    frame = latest;
    request ??= requestAnimationFrame(paint);
  };
}
