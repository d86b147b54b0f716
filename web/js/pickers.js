// The inputs for a name and a colour, and the small pictures of the games.

import { badge } from "./badge.js";
import { options } from "./controls.js";
import { h } from "./dom.js";
import { live } from "./live.js";
import { t } from "./text.js";

/** @param {string} name */
export const picture = (name) => h("img.picture", { src: `/api/pictures/${encodeURIComponent(name)}.svg`, alt: "" });

/** @param {Attributes} attributes */
export const nameInput = (attributes) =>
  h("input", { type: "text", dir: "auto", maxlength: 40, autocomplete: "off", autocapitalize: "words", ...attributes });

/** @param {string[]} taken */
export const freeColor = (taken) => live.catalog.colors.find(({ name }) => !taken.includes(name))?.name;

/** @param {string | undefined} chosen @param {string[]} taken @param {(color: string) => unknown} onchange */
export function colorPicker(chosen, taken, onchange) {
  /** @param {Color} color */
  const entry = ({ name }) => ({
    value: name,
    label: [badge({ color_name: name }), h("span", t(`color.${name}`))],
    disabled: taken.includes(name),
  });
  return h(".colors", options(t("ui.color"), live.catalog.colors.map(entry), chosen, onchange));
}
