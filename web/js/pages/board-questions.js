// The card for a board's questions: the list, and the form in which one of them is typed.

import { button, confirmed } from "../controls.js";
import { fill, h, range, refill } from "../dom.js";
import { t } from "../text.js";
import { toast } from "../toast.js";
import { stopTyping, textField } from "./board-fields.js";
import { isQuiet } from "./board-space.js";
import { createPasting, questionInWords } from "./board-spreadsheet.js";
import { card } from "./frame.js";

/** @import { Draft, Step } from "./board-draft.js" */

const MOST_QUESTIONS = 500;
const BLANK = { ask: "", answers: [] };

/** @param {Draft} draft */
export function createQuestions(draft) {
  /** The question in the form. A new one is in the draft only from its first key. @type {number | null} */
  let opened = null;

  /** @returns {WrittenQuestion} */
  function typed() {
    const [ask, right, ...wrong] = fields.map(({ input }) => input.value.trim());
    // A missing right answer stays missing, so that no wrong one moves up into its place.
    return { ask, answers: right || wrong.some(Boolean) ? [right, ...wrong.filter(Boolean)] : [] };
  }

  /** @param {number} first @param {number} remove @param {WrittenQuestion[]} add @returns {Step} */
  const spliced = (first, remove, add) => ({ questions: { first, remove, add } });
  /** @param {string} label @param {number} most */
  const part = (label, most) => textField(draft, label, most, () => spliced(Number(opened), 1, [typed()]));
  const fields = [part(t("page.questions.ask"), 200), part(t("page.questions.right"), 80), ...[1, 2, 3].map((number) => part(t("page.questions.wrong", { number }), 80))];

  /** @param {number | null} index With null, the form closes. */
  function open(index) {
    stopTyping();
    opened = index;
    show();
    if (index !== null) fields[0].input.focus();
  }

  function remove() {
    stopTyping();
    const index = Number(opened);
    opened = null;
    draft.settle(spliced(index, 1, []));
  }

  async function removeAll() {
    if (!(await confirmed(t("page.questions.clear"), t("page.questions.clear.sure"), t("page.remove")))) return;
    opened = null;
    draft.settle(spliced(0, draft.questions().length, []));
  }

  function addOne() {
    stopTyping();
    open(draft.questions().length);
  }

  const spaces = () => range((draft.keys()?.length ?? 1) - 1, 1);
  const isAsking = () => spaces().some((space) => draft.space(space).ask);

  /** @returns {Step[]} */
  function askOnEveryThird() {
    const space = spaces().filter((number) => number % 3 === 0 && isQuiet(draft.space(number)));
    return space.length ? [{ space, changes: { ask: true } }] : [];
  }

  /** @param {WrittenQuestion[]} questions */
  function addMany(questions) {
    const asking = isAsking() ? [] : askOnEveryThird();
    opened = null;
    draft.settle(spliced(draft.questions().length, 0, questions), ...asking);
    toast(`${t("page.questions.added", { count: questions.length })} ${asking.length ? t("page.questions.now_asking") : ""}`);
  }

  const paste = createPasting(() => MOST_QUESTIONS - draft.questions().length, addMany);
  const [number, count, list] = [h("h3"), h("summary"), h("ol.list.questions")];
  const buttons = h(".actions", button(t("page.remove"), remove, { icon: "trash" }), button(t("ui.done"), () => open(null), { icon: "check" }));
  const form = h(".stack", number, fields.map(({ element }) => element), h("p.muted.small", t("page.questions.answers.help")), buttons);
  const all = h("details", count, h(".stack", list, button(t("page.questions.clear"), removeAll, { icon: "trash" })));
  const unasked = h(".notice.row", h("p.grow.knock", t("page.questions.unasked")), button(t("page.questions.every_third"), () => draft.settle(...askOnEveryThird())));
  const adding = h(".actions", button(t("page.questions.add"), addOne, { icon: "plus" }), button(t("page.questions.paste"), paste, { icon: "upload" }));
  const help = h("p.muted", t("page.questions.help"));

  function show() {
    const questions = draft.questions();
    if (opened !== null && opened > questions.length) opened = null;
    const { ask, answers } = questions[opened ?? -1] ?? BLANK;
    if (JSON.stringify({ ask, answers }) !== JSON.stringify(typed())) fields.forEach((field, index) => field.show([ask, ...answers][index]));
    form.hidden = opened === null;
    all.hidden = !questions.length;
    help.hidden = !all.hidden;
    unasked.hidden = all.hidden || isAsking();
    adding.hidden = questions.length >= MOST_QUESTIONS;
    fill(number, t("page.questions.number", { number: Number(opened) + 1 }));
    fill(count, t("page.questions.count", { count: questions.length }));
    // A row's button stays when its words change, since the typing may end with a finger on that very button.
    for (let index = list.children.length; index < questions.length; index++) list.append(h("li", button(null, () => open(index), { kind: "quiet" })));
    while (list.children.length > questions.length) list.lastElementChild?.remove();
    list.querySelectorAll("button").forEach((row, index) => refill(row, questions[index], () => questionInWords(index + 1, questions[index])));
  }

  return { element: card(t("page.questions"), help, form, adding, unasked, all), open, show };
}
