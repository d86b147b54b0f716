// A board as its file's text, for whoever would rather type: the text box, a crib, and reading an uploaded file.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

const MOST_BYTES = 200000;
const EXAMPLES = { at: "at = 7", go_to: "go_to = 12", move: "move = -2", miss: "miss = 2", again: "roll_again = true", swap: "swap = true", saying: 'saying = "…"' };

/** @param {string} name */
export const sourceOf = (name) => `/api/boards/${encodeURIComponent(name)}.toml`;

/**
 * UTF-8, or what Notepad writes. Null for anything that is not text.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  let text;
  try {
    text = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.includes("\0") ? null : text;
}

/** @param {(text: string) => void} ontext */
export function fileButton(ontext) {
  async function onchange() {
    const file = input.files?.[0];
    if (!file) return;
    const bytes = file.size <= MOST_BYTES && (await file.arrayBuffer().catch(() => null));
    const text = bytes ? decode(new Uint8Array(bytes)) : null;
    input.value = "";
    if (text === null) toast(t("page.boards.not_text", { name: file.name }), "bad");
    else ontext(text);
  }
  const input = h("input", { type: "file", hidden: true, onchange });
  return [button(t("page.boards.upload"), () => input.click(), { icon: "upload" }), input];
}

/** @param {string} text @param {() => void} oninput */
export function createTextEditor(text, oninput) {
  const gutter = h(".gutter", { "aria-hidden": true });
  const plain = { wrap: "off", spellcheck: "false", autocapitalize: "none", autocomplete: "off", autocorrect: "off", dir: "ltr" };
  const area = h("textarea", { value: text, "aria-label": t("page.boards.text"), ...plain });
  const lines = () => area.value.split("\n");
  const follow = () => (gutter.scrollTop = area.scrollTop);

  /** @param {number | null} [wrong] */
  function number(wrong = null) {
    const numbers = lines().map((_, index) => `${index + 1}\n`);
    fill(gutter, wrong ? [numbers.slice(0, wrong - 1).join(""), h("mark", numbers[wrong - 1]), numbers.slice(wrong).join("")] : numbers.join(""));
    follow();
  }

  /** @param {number} line */
  function select(line) {
    const start = lines().slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines()[line - 1] ?? "").length);
    area.scrollTo(0, (line - 4) * parseFloat(getComputedStyle(area).lineHeight));
  }

  area.addEventListener("scroll", follow);
  area.addEventListener("input", () => {
    number();
    oninput();
  });
  number();
  return { element: h(".editor", gutter, area), area, lines, number, select };
}

export function crib() {
  /** @param {string[]} entry */
  const example = ([key, code]) => [h("dt", h("code", code)), h("dd", t(`page.boards.key.${key}`))];
  /** @param {string} name */
  const figure = (name) => h("li", picture(name), h("code", name));
  return h(
    "details.card.crib",
    h("summary", t("page.boards.help")),
    h(".stack", h("p", t("page.boards.help.space")), h("dl", Object.entries(EXAMPLES).map(example)), h("code", 'picture = "…"'), h("ul.gallery", live.catalog.pictures.map(figure))),
  );
}
