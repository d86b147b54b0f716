// The dialog in which questions are pasted or uploaded from a spreadsheet. It shows what the table understood.

import { LONG_PATIENCE_MS, request } from "../api.js";
import { chip } from "../badge.js";
import { button, field, labelled, openDialog } from "../controls.js";
import { fill, h } from "../dom.js";
import { say, t } from "../text.js";
import { choiceField } from "./board-fields.js";
import { fileButton } from "./board-text.js";

const TYPING_PAUSE_MS = 300;
const RETRY_MS = 1000;

/** A question with its answers, the right one ticked. @param {number} number @param {WrittenQuestion} question */
export function questionInWords(number, { ask, answers }) {
  const [right, ...wrong] = answers;
  const ticked = right && chip("check", [h("span.sr-only", t("page.questions.right")), h("bdi", right)], "good");
  const chips = [ticked, wrong.map((each) => h("span.chip", h("bdi", each)))];
  return h("span.question-words", h("span.muted", number), h("b", { dir: "auto" }, ask), h("span.row", chips));
}

/** @param {object} values @returns {Promise<Spreadsheet>} */
const read = (values) => request("POST", "/api/boards/spreadsheet", values, LONG_PATIENCE_MS);

/**
 * Gives the function that opens the dialog. What was pasted stays in it until it has been taken.
 * @param {() => number} room How many more questions the board can hold.
 * @param {(questions: WrittenQuestion[]) => void} take
 */
export function createPasting(room, take) {
  const area = h("textarea.pasted", { rows: 3, wrap: "off", spellcheck: "false", placeholder: t("page.questions.paste.example") });
  const firstRow = h("input", { type: "number", inputmode: "numeric", min: 1 });
  const entries = labelled("page.questions.separator", ["tab", "semicolon", "comma"]);
  const separator = choiceField(t("page.questions.separator"), entries, (value) => reread({ separator: value }));
  const guesses = h("details", h("summary", t("page.questions.not_so")), h(".stack", separator.element, field(t("page.questions.first_row"), firstRow)));
  const understood = h(".stack.tight.understood");
  /** What has been chosen in place of the table's guesses. */
  let chosen = {};
  let pause = 0;
  /** @type {HTMLDialogElement} */
  let dialog;

  /** @param {Spreadsheet} sheet */
  function show({ questions, mistakes, left_out, ...guessed }) {
    const count = questions.length;
    function add() {
      area.value = "";
      dialog.close();
      take(questions.map(({ ask, answers }) => ({ ask, answers })));
    }
    const label = t(mistakes.length ? "page.questions.take_good" : "page.questions.take", { count });
    const heading = h("h3", t("page.questions.understood", { count }));
    fill(
      understood,
      h("div", { role: "status" }, heading),
      mistakes.map((mistake) => h("p.notice.bad.small", say(mistake.say))),
      count > room() && h("p.notice.bad", t("page.questions.no_room", { count: room() })),
      left_out.map((row) => h("p.muted.small", t("page.questions.left_out", row))),
      h("ol.list.questions", questions.map((each) => h("li", questionInWords(each.row, each)))),
      count > 0 && count <= room() && h(".stack.stays", button(label, add, { icon: "plus", kind: "primary" })),
    );
    guesses.hidden = false;
    if (document.activeElement !== area && !guesses.open) heading.scrollIntoView();
    separator.show(guessed.separator);
    if (document.activeElement !== firstRow) firstRow.value = String(guessed.first_row);
  }

  /** @param {object} [choice] */
  function reread(choice) {
    const isEmpty = !area.value.trim();
    chosen = isEmpty ? {} : { ...chosen, ...choice };
    guesses.hidden ||= isEmpty;
    fill(understood, !isEmpty && h("p.muted", t("page.questions.reading")));
    clearTimeout(pause);
    const mine = (pause = setTimeout(ask, TYPING_PAUSE_MS));
    async function ask() {
      if (isEmpty || mine !== pause || !dialog.open) return;
      try {
        const sheet = await read({ text: area.value, ...chosen });
        if (mine === pause) show(sheet);
      } catch (error) {
        if (mine === pause) fill(understood, h("p.notice.bad", { role: "alert" }, error.message));
        if (error.status === 0) setTimeout(ask, RETRY_MS);
      }
    }
  }

  /** @param {string} base64 */
  async function upload(base64) {
    area.value = (await read({ base64 })).text;
    chosen = {};
    reread();
  }

  area.addEventListener("input", () => reread());
  // On a phone, the keyboard would cover what was understood.
  area.addEventListener("paste", () => setTimeout(() => area.blur()));
  firstRow.addEventListener("input", () => reread({ first_row: firstRow.validity.valid ? firstRow.valueAsNumber || null : null }));
  return () => {
    dialog = openDialog(t("page.questions.paste"), field(t("page.questions.paste.help"), area), fileButton(upload), guesses, understood);
    reread();
    if (!area.value) area.focus();
  };
}
