// The form for one space of a board: what it does, its picture, its name and its saying.

import { button, field, labelled } from "../controls.js";
import { h, range, refill } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { t } from "../text.js";
import { choiceField, numberField, resetFields, switchField, textField } from "./board-fields.js";

/** @import { Changes, Draft } from "./board-draft.js" */

const NOTHING = { go_to: null, move: null, swap: null, miss: null };
const PLAIN = { ...NOTHING, ask: null, roll_again: null, name: null, picture: null, saying: null, activity: null };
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

/** Whether what a space does may stay, as the reward for a right answer. @param {SpaceValues} values @param {number} space */
const isReward = ({ go_to = 0, move = 0 }, space) => go_to > space || move > 0;

/** Whether a piece simply stays on this space. @param {SpaceValues} values */
export const isQuiet = (values) => effectOf(values) === "nothing" && !values.roll_again;

/** `onchoose` hears when the chosen space, or the aiming, has changed. @param {Draft} draft @param {() => void} onchoose */
export function createSpaceForm(draft, onchoose) {
  /** @param {Changes} changes */
  function step(changes) {
    form.isAiming = false;
    return { space: form.chosen, changes };
  }

  /** @param {Changes} changes */
  function change(changes) {
    resetFields(form.element);
    draft.settle(step(changes));
  }

  function aim() {
    resetFields(form.element);
    form.isAiming = true;
    onchoose();
  }

  const values = () => (form.chosen === null ? {} : draft.space(form.chosen));
  /** @type {HTMLSelectElement} */
  const picker = h("select", { onchange: () => void form.tapped(Number(picker.value)) });
  const effects = labelled("page.editor.effect", Object.keys(EFFECTS));
  /** @param {string} chosen */
  const choose = (chosen) => (chosen === "jump" ? aim() : change({ ...NOTHING, ...EFFECTS[chosen] }));
  const effect = choiceField(t("page.editor.effect"), effects, choose);
  const reward = choiceField(t("page.editor.reward"), [{ value: "nothing", label: t("page.editor.reward.again") }, ...effects.slice(1, 3)], choose);
  const asking = () => (isReward(values(), Number(form.chosen)) ? { ask: true } : { ask: true, ...NOTHING });
  const asks = switchField(t("page.editor.ask"), (isOn) => change(isOn ? asking() : { ask: null }));
  const target = numberField(draft, t("page.editor.target"), (go_to) => step({ ...NOTHING, go_to }));
  const aimAgain = button(t("page.editor.aim"), aim, { icon: "board" });
  const distance = numberField(draft, t("page.editor.spaces"), (count) => step({ move: effectOf(values()) === "back" ? -count : count }));
  const turns = numberField(draft, t("page.editor.turns"), (miss) => step({ miss }));
  const again = switchField(t("page.editor.again"), (isOn) => change({ roll_again: isOn || null, miss: null }));
  const ours = live.catalog.pictures.map((value) => ({ value, label: [picture(value), h("span.sr-only", t(`picture.${value}`))] }));
  const pictures = choiceField(t("page.editor.picture"), ours, (name) => change({ picture: name }), "picture-choice");
  const emoji = textField(draft, t("page.editor.emoji"), 16, (typed) => step({ picture: typed }));
  const name = textField(draft, t("page.editor.name"), 40, (typed) => step({ name: typed }));
  const saying = textField(draft, t("page.editor.saying"), 160, (typed) => step({ saying: typed }));
  const acts = h(".stack", asks.element, effect.element, reward.element, target.element, aimAgain, distance.element, turns.element, again.element);
  const looks = h(".stack", pictures.element, emoji.element, name.element, saying.element, button(t("page.editor.plain"), () => change(PLAIN), { icon: "trash" }));

  const form = {
    element: h("section.card.stack", field(t("page.editor.space"), picker), acts, looks),
    chosen: /** @type {number | null} */ (null),
    /** While this is set, the next tap on the board says where the chosen space's jump leads. */
    isAiming: false,

    /** @param {number} space */
    tapped(space) {
      if (form.isAiming && space !== form.chosen) return change({ ...NOTHING, go_to: space });
      resetFields(form.element);
      Object.assign(form, { chosen: space, isAiming: false });
      onchoose();
    },

    /** @param {number} first @param {number} last */
    show(first, last) {
      if (form.chosen !== null && (form.chosen > last || form.chosen < first)) Object.assign(form, { chosen: null, isAiming: false });
      const numbers = () => range(last - first + 1, first).map((number) => h("option", { value: number }, t("space.number", { number })));
      refill(picker, [first, last], () => [h("option", { value: "", disabled: true }, "…"), numbers()]);
      picker.value = String(form.chosen ?? "");
      const now = values();
      const doing = form.isAiming ? "jump" : effectOf(now);
      looks.hidden = form.chosen === null;
      acts.hidden = looks.hidden || form.chosen === last;
      target.element.hidden = doing !== "jump";
      aimAgain.hidden = doing !== "jump" || form.isAiming;
      distance.element.hidden = doing !== "forward" && doing !== "back";
      turns.element.hidden = !now.miss;
      again.element.hidden = doing === "miss" || Boolean(now.ask && doing === "nothing");
      effect.element.hidden = Boolean(now.ask);
      reward.element.hidden = !now.ask;
      asks.show(now.ask);
      effect.show(doing);
      reward.show(doing);
      target.show(now.go_to, first, last);
      distance.show(Math.abs(now.move ?? 0), 1, last);
      turns.show(now.miss, 1, 9);
      again.show(now.roll_again);
      pictures.show(now.picture);
      emoji.show(ours.some(({ value }) => value === now.picture) ? "" : now.picture);
      name.show(now.name);
      saying.show(now.saying);
    },
  };
  return form;
}
