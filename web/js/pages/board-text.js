// A board as its file's text, for whoever would rather type: the text box, a crib, and reading an uploaded file.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

const MOST_BYTES = 2 ** 20;
const EXAMPLES = { at: "at = 7", go_to: "go_to = 12", move: "move = -2", miss: "miss = 2", again: "roll_again = true", swap: "swap = true", ask: "ask = true", saying: 'saying = "…"' };

/** @param {string} name */
export const sourceOf = (name) => `/api/boards/${encodeURIComponent(name)}.toml`;

/** @param {File} file @returns {Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** The file goes to `send` as its bytes, since only the table turns bytes into text. @param {(base64: string, name: string) => Promise<unknown>} send */
export function fileButton(send) {
  async function onchange() {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) throw new Error(t("error.file.too_large", { limit: MOST_BYTES / 2 ** 20 }));
      await send(await inBase64(file), file.name);
    } catch (error) {
      toast(t("error.in", { source: file.name, cause: error.message }), "bad");
    }
    input.value = "";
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
  return { element: h(".editor", gutter, area), area, number, select };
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
