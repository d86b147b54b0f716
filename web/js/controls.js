// Buttons, form controls and dialogs.
//
//   button(label, onclick, { icon, kind: "primary big" | "danger" | "quiet", ...attributes })
//   iconButton("trash", label, onclick)
//   field(label, h("input", { … }))
//   toggle(label, checked, onchange, help?)
//   options(legend, [{ value, label, disabled? }], chosen, onchange)
//   const dialog = openDialog(title, ...content)      dialog.close() closes and removes it
//   if (await confirmed(title, sentence, yesLabel)) …

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

let serial = 0;

/** @param {Child} label @param {Listener | null} onclick @param {ButtonLook} [look] */
export function button(label, onclick, { icon: picture, kind, ...attributes } = {}) {
  return h("button.button", { type: "button", class: kind, onclick, ...attributes }, picture && icon(picture), label);
}

/** @param {string} picture @param {string} label @param {Listener} onclick @param {ButtonLook} [look] */
export function iconButton(picture, label, onclick, { kind = "quiet", ...attributes } = {}) {
  const named = { "aria-label": label, title: label, ...attributes };
  return button(null, onclick, { icon: picture, kind: `icon-only ${kind}`, ...named });
}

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

/** @param {string} title @param {Child} sentence @param {string} yesLabel */
export function confirmed(title, sentence, yesLabel) {
  return new Promise((resolve) => {
    const no = button(t("ui.cancel"), () => dialog.close());
    const yes = button(yesLabel, () => dialog.close("yes"), { kind: "primary" });
    const dialog = openDialog(title, h("p", sentence), h(".row.end", no, yes));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
