// Buttons, form controls and dialogs.
//
//   button(label, onclick, { icon, kind: "primary big" | "danger" | "quiet", ...attributes })
//   linkButton(label, "history/12", look)             leads to that page; submitButton(label, look) sends its form
//   iconButton("trash", label, onclick)
//   field(label, h("input", { … }))
//   toggle(label, checked, onchange, help?)
//   options(legend, [{ value, label, disabled? }], chosen, onchange)
//   const dialog = openDialog(title, ...content)      dialog.close() closes and removes it
//   if (await confirmed(title, sentence, yesLabel?)) …

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

let serial = 0;

// Every form is sent by its own `onsubmit`, and never by the browser.
addEventListener("submit", (event) => event.preventDefault(), true);

/** @param {Child} label @param {Listener | null} onclick @param {ButtonLook} [look] */
export function button(label, onclick, { icon: picture, kind, ...attributes } = {}) {
  return h("button.button", { type: "button", class: kind, onclick, ...attributes }, picture && icon(picture), label);
}

/** @param {string} label @param {ButtonLook} [look] */
export const submitButton = (label, look) => button(label, null, { type: "submit", ...look });

/** @param {Child} label @param {string} path @param {ButtonLook} [look] */
export function linkButton(label, path, { icon: picture, kind, ...attributes } = {}) {
  return h("a.button", { href: `#/${path}`, class: kind, ...attributes }, picture && icon(picture), label);
}

/** @param {string} picture @param {string} label @param {Listener} onclick @param {ButtonLook} [look] */
export function iconButton(picture, label, onclick, { kind = "quiet", ...attributes } = {}) {
  const named = { "aria-label": label, title: label, ...attributes };
  return button(null, onclick, { icon: picture, kind: `icon-only ${kind}`, ...named });
}

/** An arrow that is meant to be tapped again and again. @param {"back" | "next"} way @param {string} label @param {Listener} onclick */
export const arrowButton = (way, label, onclick) => iconButton(way, label, onclick, { kind: "", "data-repeats": true });

/** For a code, a password or a file's text: the keyboard neither corrects nor completes what is typed. */
export const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @param {Child} label @param {HTMLElement} input */
export const field = (label, input) => h("label.field", h("span", label), input);

/**
 * @param {string} label
 * @param {unknown} checked
 * @param {(isOn: boolean) => unknown} onchange
 * @param {string} [help]
 */
export function toggle(label, checked, onchange, help) {
  const input = h("input", { type: "checkbox", role: "switch", checked: Boolean(checked), "data-key": label });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label.switch", input, h("span.grow", h("b", label), help && h("small", help)), h("i"));
}

/**
 * @template Value
 * @param {string} legend
 * @param {{ value: Value, label: Child, disabled?: boolean }[]} entries
 * @param {unknown} chosen
 * @param {(value: Value) => unknown} onchange
 */
export function options(legend, entries, chosen, onchange) {
  const name = `options-${++serial}`;
  /** @param {(typeof entries)[number]} entry */
  const option = ({ value, label, disabled }) => {
    const state = { checked: value === chosen, disabled, "data-key": `${legend}:${value}` };
    return h("label.option", h("input", { type: "radio", name, ...state, onchange: () => onchange(value) }), label);
  };
  return h("fieldset", h("legend", legend), h(".options", entries.map(option)));
}

/** Entries for `options`. With the prefix "page.pace", "slow" has the text "page.pace.slow". @param {string} prefix @param {string[]} values */
export const labelled = (prefix, values) => values.map((value) => ({ value, label: t(`${prefix}.${value}`) }));

/** @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const id = `dialog-${++serial}`;
  const close = iconButton("close", t("ui.close"), () => dialog.close(), { kind: "quiet close" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => dialog.remove() },
    h(".row.nowrap", h("h2.grow", { id }, title), close),
    h(".messages", { role: "status" }),
    h(".stack", content),
  );
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A button that closes its dialog with this `answer`. @param {string} label @param {string} answer @param {ButtonLook} [look] */
export const answerButton = (label, answer, look) => button(label, ({ target }) => target.closest("dialog").close(answer), look);

/** The last row of a dialog. @param {HTMLElement} action */
export const cancelOr = (action) => h(".row.end", answerButton(t("ui.cancel"), ""), action);

/**
 * Gives the answer of the `answerButton` that was pressed, or "" if the dialog was closed without one.
 * @param {string} title @param {Child} sentence @param {...Child} buttons @returns {Promise<string>}
 */
export function askInDialog(title, sentence, ...buttons) {
  const dialog = openDialog(title, h("p", sentence), buttons);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/** @param {string} title @param {Child} sentence */
export async function confirmed(title, sentence, yesLabel = title) {
  return (await askInDialog(title, sentence, cancelOr(answerButton(yesLabel, "yes", { kind: "primary" })))) === "yes";
}
