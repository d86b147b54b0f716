// A player's colour and shape. `player` is one of the state's, or anything with a `color_name`.
//
//   badge(player)          the shape alone, decorative
//   playerTag(player)      the shape and the name, cut short where it does not fit
//   chip("bot", text)      a small label with an icon, such as stands beside a name
//   shapeOf(player)        for use inside an SVG: about 24 units wide, centred on 0,0
//
// The colours are an LED's, white and yellow among them: never use one for text.

import { h, svg } from "./dom.js";
import { icon } from "./icons.js";
import { live } from "./live.js";

/** @type {Record<string, string>} */
const SHAPES = {
  circle: "M0-10A10 10 0 100 10 10 10 0 100-10z",
  square: "M-9-9H9V9H-9z",
  triangle: "M0-11L11 9H-11z",
  diamond: "M0-12L10.5 0 0 12-10.5 0z",
  heart: "M0 10.5C-19-2-7-16 0-6 7-16 19-2 0 10.5z",
  star: "M0-11.5l3.7 7 7.8 1.4-5.5 5.7 1.1 7.9L0 7l-7.1 3.5 1.1-7.9-5.5-5.7 7.8-1.4z",
  hexagon: "M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0z",
  cross: "M-4.5-10.5h9v6h6v9h-6v6h-9v-6h-6v-9h6z",
};

/** @param {Colored} player */
export function shapeOf(player) {
  const named = live.catalog?.colors.find((color) => color.name === player.color_name);
  const d = SHAPES[player.shape ?? named?.shape ?? "circle"] ?? SHAPES.circle;
  return svg("g", svg("path.shape-rim", { d }), svg("path.shape", { d, fill: player.color ?? named?.hex }));
}

/** @param {Colored} player */
export const badge = (player) => svg("svg.badge", { viewBox: "-14 -14 28 28", "aria-hidden": true }, shapeOf(player));

/** @param {Named} player */
export const playerTag = (player) => h("span.player", badge(player), h("bdi.name", player.name));

/** @param {string} picture @param {Child} text */
export const chip = (picture, text, tone = "") => h("span.chip", { class: tone }, icon(picture), text);
