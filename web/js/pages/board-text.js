// A board as its file's text, for whoever would rather type: the text box, a crib, and reading an uploaded file.

import { AS_TYPED, button, confirmed } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { t } from "../text.js";
import { toast } from "../toast.js";
import { sketch } from "./board-draft.js";
import { saveFile, uploadButton } from "./files.js";

/** @import { Draft } from "./board-draft.js" */

const TYPING_PAUSE_MS = 700;
const MOST_BYTES = 2 ** 20;
const EXAMPLES = {
  at: "at = 7",
  go_to: "go_to = 12",
  move: "move = -2",
  miss: "miss = 2",
  again: "roll_again = true",
  swap: "swap = true",
  ask: "ask = true",
  saying: 'saying = "…"',
};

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
  return uploadButton(t("page.boards.upload"), async (file) => {
    try {
      if (file.size > MOST_BYTES) throw new Error(t("error.file.too_large", { limit: MOST_BYTES / 2 ** 20 }));
      await send(await inBase64(file), file.name);
    } catch (error) {
      toast(t("error.in", { source: file.name, cause: error.message }), "bad");
    }
  });
}

/** The card with the file's text, and its line numbers. @param {Draft} draft */
export function createFileForm(draft) {
  const gutter = h(".gutter", { "aria-hidden": true });
  const area = h("textarea", { value: draft.text(), "aria-label": t("page.boards.text"), wrap: "off", dir: "ltr", ...AS_TYPED });
  const download = button(t("page.download"), () => saveFile(area.value, "board.toml"), { icon: "download" });
  const content = h(".stack", h(".editor", gutter, area), h(".actions", download, fileButton(upload)));
  const element = h("details.card.crib", h("summary", t("page.boards.text")), content);
  const lines = () => area.value.split("\n");
  const scrollGutter = () => (gutter.scrollTop = area.scrollTop);
  let pause = 0;

  /** @param {string} base64 @param {string} name */
  async function upload(base64, name) {
    const { text } = await sketch({ base64 });
    if (await confirmed(t("page.boards.upload"), t("page.editor.upload.sure", { name }), t("page.boards.replace"))) draft.settle({ text });
  }

  function show() {
    // Until the table has made them, the text lacks the taps, and typing in it would undo them.
    area.readOnly = download.disabled = draft.waiting().some((step) => step.text === undefined && !step.save);
    if (area.value !== draft.text()) area.value = draft.text();
    element.open ||= !draft.sketch.board;
    const wrong = draft.sketch.mistakes[0]?.line;
    const numbers = lines().map((_, index) => `${index + 1}\n`);
    fill(gutter, wrong ? [numbers.slice(0, wrong - 1).join(""), h("mark", numbers[wrong - 1]), numbers.slice(wrong).join("")] : numbers.join(""));
    scrollGutter();
  }

  /** @param {number} line */
  function select(line) {
    const start = lines().slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    element.open = true;
    area.focus();
    area.setSelectionRange(start, start + (lines()[line - 1] ?? "").length);
    area.scrollTo(0, (line - 4) * parseFloat(getComputedStyle(area).lineHeight));
  }

  area.addEventListener("scroll", scrollGutter);
  area.addEventListener("input", () => {
    draft.type({ text: area.value });
    clearTimeout(pause);
    pause = setTimeout(draft.settle, TYPING_PAUSE_MS);
  });
  area.addEventListener("blur", () => {
    clearTimeout(pause);
    draft.settle();
  });
  return { element, show, select };
}

export function crib() {
  /** @param {string[]} entry */
  const example = ([key, code]) => [h("dt", h("code", code)), h("dd", t(`page.boards.key.${key}`))];
  /** @param {string} name */
  const figure = (name) => h("li", picture(name), h("code", name));
  const keys = [h("p", t("page.boards.help.space")), h("dl", Object.entries(EXAMPLES).map(example))];
  const pictures = [h("code", 'picture = "…"'), h("ul.gallery", live.catalog.pictures.map(figure))];
  return h("details.card.crib", h("summary", t("page.boards.help")), h(".stack", keys, pictures));
}
