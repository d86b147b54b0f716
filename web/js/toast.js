// toast("Saved") and toast(sentence, "bad") show a passing message, which screen readers hear too.
// announce(sentence) is for screen readers alone.

import { h, partOf } from "./dom.js";

const toasts = partOf(document, "#toasts");
const announcer = partOf(document, "#announcer");

/** @param {string} text */
export function toast(text, tone = "") {
  // An open dialog covers the page and hides it from screen readers, so the message goes inside.
  const slot = [...document.querySelectorAll("dialog[open] .messages")].at(-1);
  const element = h(slot ? "p.notice" : "p.toast", { class: tone }, text);
  (slot ?? toasts).replaceChildren(element);
  setTimeout(() => element.remove(), 3000 + 50 * text.length);
}

// An error goes as soon as someone sets about mending it.
addEventListener("input", () => document.querySelectorAll("#toasts .bad, .messages .bad").forEach((error) => error.remove()), true);

/** @param {string} text */
export function announce(text) {
  announcer.append(h("p", text));
  while (announcer.children.length > 12) announcer.children[0].remove();
}
