// The form for one space of a board: what it does, its picture, its name and its saying.

import { button, field, options, toggle } from "../controls.js";
import { h } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { t } from "../text.js";

/** @import { Changes } from "./board-draft.js" */

const NOTHING = { go_to: null, move: null, swap: null, miss: null };
/** What each effect starts as. A jump waits for a tap on the space where it leads. @type {Record<string, Changes>} */
const EFFECTS = {
  nothing: {},
  jump: {},
  forward: { move: 3 },
  back: { move: -2 },
  miss: { miss: 1, roll_again: null },
  swap: { swap: true },
};

/** @param {SpaceValues} values */
function effectOf({ go_to, move = 0, swap, miss }) {
  if (go_to !== undefined) return "jump";
  if (move) return move > 0 ? "forward" : "back";
  return swap ? "swap" : miss ? "miss" : "nothing";
}

/**
 * @param {string} label
 * @param {number | undefined} value
 * @param {[number, number]} range
 * @param {(value: number) => unknown} onvalue
 */
export function numberField(label, value, [min, max], onvalue) {
  const input = h("input", { type: "number", inputmode: "numeric", min, max, required: true, value, "data-key": label });
  input.addEventListener("change", () => input.reportValidity() && onvalue(input.valueAsNumber));
  return field(label, input);
}

/** @param {string} label @param {string | undefined} value @param {number} most @param {(text: string | null) => unknown} ontext */
export function textField(label, value, most, ontext) {
  const input = h("input", { type: "text", dir: "auto", autocomplete: "off", maxlength: most, value: value ?? "", "data-key": label });
  input.addEventListener("change", () => ontext(input.value.trim() || null));
  return field(label, input);
}

/**
 * The choices of what a space does. While `isAiming`, the next tap on the board says where its jump leads.
 * @param {SpaceValues} values
 * @param {{ first: number, last: number, isAiming: boolean, aim(isAiming: boolean): void, change(changes: Changes): unknown }} editor
 */
export function effectControls(values, { first, last, isAiming, aim, change }) {
  const effect = isAiming ? "jump" : effectOf(values);
  const way = effect === "back" ? -1 : 1;
  /** @param {string} chosen */
  const choose = (chosen) => {
    aim(chosen === "jump");
    if (chosen !== "jump") change({ ...NOTHING, ...EFFECTS[chosen] });
  };
  const entries = Object.keys(EFFECTS).map((value) => ({ value, label: t(`page.editor.effect.${value}`) }));
  return [
    h(".even", options(t("page.editor.effect"), entries, effect, choose)),
    effect === "jump" && [
      numberField(t("page.editor.target"), values.go_to, [first, last], (target) => change(jumpTo(target))),
      !isAiming && button(t("page.editor.aim"), () => aim(true), { icon: "board" }),
    ],
    (effect === "forward" || effect === "back") &&
      numberField(t("page.editor.spaces"), Math.abs(values.move ?? 0), [1, last], (count) => change({ move: way * count })),
    (effect === "miss" || values.miss) && numberField(t("page.editor.turns"), values.miss, [1, 9], (miss) => change({ miss })),
    effect !== "miss" && toggle(t("page.editor.again"), values.roll_again, (isOn) => change({ roll_again: isOn || null, miss: null })),
  ];
}

/** @param {number} target @returns {Changes} */
export const jumpTo = (target) => ({ ...NOTHING, go_to: target });

/** @param {SpaceValues} values @param {(changes: Changes) => unknown} change */
export function pictureControls(values, change) {
  const ours = live.catalog.pictures;
  const entries = ours.map((value) => ({ value, label: [picture(value), h("span.sr-only", t(`picture.${value}`))] }));
  const own = values.picture && !ours.includes(values.picture) ? values.picture : "";
  return [
    h(".picture-choice", options(t("page.editor.picture"), entries, values.picture, (name) => change({ picture: name }))),
    textField(t("page.editor.emoji"), own, 16, (emoji) => change({ picture: emoji })),
  ];
}

/** @param {SpaceValues} values @param {(changes: Changes) => unknown} change */
export function wordControls(values, change) {
  const everything = Object.fromEntries(["roll_again", "name", "picture", "saying", "activity"].map((key) => [key, null]));
  return [
    textField(t("page.editor.name"), values.name, 40, (name) => change({ name })),
    textField(t("page.editor.saying"), values.saying, 160, (saying) => change({ saying })),
    button(t("page.editor.plain"), () => change({ ...NOTHING, ...everything }), { icon: "trash", "data-key": "plain" }),
  ];
}
