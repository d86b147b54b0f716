// The LEDs, as they would shine through the printed sheet, which the stylesheet dims so that white shows too.
// A menu's picture has nothing to do with the sheet, so it is shown as lamps in the dark.

import { h, partOf } from "../dom.js";
import { live } from "../live.js";

const PIXELS_A_PITCH = 64;
const DARKEST = 6;

/** @param {BoardView} board */
export function createGlow(board) {
  const canvas = h("canvas.glow");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  partOf(board.element, "img").after(canvas);
  /** @type {Live["frame"]} */
  let frame;
  /** @type {number | null} */
  let request;

  /** @param {Point} point @param {number[]} color @param {boolean} isCrisp */
  function light([x, y], color, isCrisp) {
    const level = Math.max(...color);
    // A dim LED is a pale tint on paper, not a dark spot.
    const hue = color.map((part) => Math.round((255 * part) / level)).join(" ");
    const glow = pen.createRadialGradient(x, y, 0, x, y, isCrisp ? 0.56 : 0.72);
    glow.addColorStop(isCrisp ? 0.75 : 0.45, `rgb(${hue})`);
    glow.addColorStop(1, `rgb(${hue} / 0)`);
    pen.globalAlpha = (level / 255) ** 0.8;
    pen.fillStyle = glow;
    pen.fillRect(x - 0.72, y - 0.72, 1.44, 1.44);
  }

  function paint() {
    request = null;
    const isMenu = board.element.classList.toggle("in-menu", Boolean(live.cue?.menu));
    if (!board.data || !frame) return;
    const side = Math.round(board.data.size * PIXELS_A_PITCH);
    if (canvas.width !== side) canvas.width = canvas.height = side;
    pen.setTransform(PIXELS_A_PITCH, 0, 0, PIXELS_A_PITCH, 0, 0);
    pen.clearRect(0, 0, side, side);
    for (const [led, point] of board.data.led_points.entries()) {
      const color = [...frame.subarray(3 * led, 3 * led + 3)];
      if (point && Math.max(...color) >= DARKEST) light(point, color, isMenu);
    }
  }

  /** @param {Live["frame"]} latest */
  return (latest) => {
    frame = latest;
    request ??= requestAnimationFrame(paint);
  };
}
