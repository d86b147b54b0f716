// The editor's fields. Each is built once and then told what to `show`, so that no answer from the table
// takes a field from under a finger.

import { field, options, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../text.js";

/** @import { Draft, Step } from "./board-draft.js" */

/**
 * What is typed is in the draft from the first key. What the board cannot take is marked with the `rule` instead.
 * @param {Draft} draft @param {string} label @param {HTMLInputElement} input @param {() => string} rule @param {() => Step} step
 */
function typedField(draft, label, input, rule, step) {
  const note = h("p.small.flaw-text", { role: "alert" });
  /** @param {boolean} isWrong */
  function mark(isWrong) {
    input.setAttribute("aria-invalid", String(isWrong));
    fill(note, isWrong && rule());
    note.hidden = !isWrong;
  }
  input.addEventListener("input", () => {
    mark(!input.validity.valid);
    draft.type(input.validity.valid ? step() : null);
  });
  input.addEventListener("reset", () => mark(false));
  for (const leaving of ["change", "blur"]) input.addEventListener(leaving, () => draft.settle());
  mark(false);
  return {
    element: h(".stack.tight", field(label, input), note),
    input,
    /** @param {string | number | undefined} value */
    show(value) {
      if (document.activeElement !== input && note.hidden) input.value = String(value ?? "");
    },
  };
}

/** The fields whose value the board cannot take. @param {Element} within */
export const wrongFields = (within) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll("[aria-invalid=true]")]);

/** Ends any typing, which a tap on a picture or on an iPhone's button does not do by itself. */
export function stopTyping() {
  if (document.activeElement?.matches("textarea, [type=text], [type=number]")) /** @type {HTMLElement} */ (document.activeElement).blur();
}

/** Lets the fields show the board's values again. @param {Element} within */
export function resetFields(within) {
  stopTyping();
  wrongFields(within).forEach((input) => input.dispatchEvent(new Event("reset")));
}

/** @param {Draft} draft @param {string} label @param {(value: number) => Step} step */
export function numberField(draft, label, step) {
  const input = h("input", { type: "number", inputmode: "numeric", required: true });
  const rule = () => t("page.editor.range", { low: input.min, high: input.max });
  const { element, show } = typedField(draft, label, input, rule, () => step(input.valueAsNumber));
  return {
    element,
    /** @param {number | undefined} value @param {number} low @param {number} high */
    show(value, low, high) {
      Object.assign(input, { min: low, max: high });
      show(value);
    },
  };
}

/** @param {Draft} draft @param {string} label @param {number} most @param {(text: string | null) => Step} step */
export function textField(draft, label, most, step, required = false) {
  const input = h("input", { type: "text", dir: "auto", autocomplete: "off", maxlength: most, required, pattern: required && ".*\\S.*" });
  const rule = () => t("page.editor.letters", { most });
  return typedField(draft, label, input, rule, () => step(input.value.trim() || null));
}

/** @param {string} legend @param {{ value: string, label: Child }[]} entries @param {(value: string) => unknown} onchange */
export function choiceField(legend, entries, onchange, look = "even") {
  const element = h("div", { class: look }, options(legend, entries, null, onchange));
  return {
    element,
    /** @param {string | undefined} chosen @param {string} [barred] */
    show(chosen, barred) {
      element.querySelectorAll("input").forEach((input, index) => {
        input.checked = entries[index].value === chosen;
        input.disabled = entries[index].value === barred;
      });
    },
  };
}

/** @param {string} label @param {(isOn: boolean) => unknown} onchange */
export function switchField(label, onchange) {
  const element = toggle(label, false, onchange);
  /** @param {boolean | undefined} isOn */
  const show = (isOn) => element.querySelectorAll("input").forEach((input) => (input.checked = Boolean(isOn)));
  return { element, show };
}
