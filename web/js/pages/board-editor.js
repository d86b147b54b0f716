// Edits a board file's text, has the table check it, and adds it.

import { ApiError, request } from "../api.js";
import { button, confirmed } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { go } from "../router.js";
import { language, say, t } from "../text.js";
import { toast } from "../toast.js";
import { fetchFile, saveFile } from "./downloads.js";
import { draftOf } from "./drafts.js";
import { frame, load, patiently } from "./frame.js";

const MOST_BYTES = 200000;
const CHECK_MS = 90000;
const EXAMPLES = { at: "at = 7", go_to: "go_to = 12", miss: "miss = 2", again: "roll_again = true", swap: "swap = true", saying: 'saying = "…"' };
/** @type {string | null} */
let uploaded = null;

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

/** @param {string} text */
export function editFile(text) {
  uploaded = text;
  go("boards/file");
}

/** @param {string} text @param {() => void} oninput */
function createTextEditor(text, oninput) {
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

/** @param {CheckedBoard} checked */
function report({ title, art, report: { length, games, unvisited } }) {
  const heads = ["ui.players", "ui.result.rolls", "page.boards.minutes"].map((key) => h("th", { scope: "col" }, t(key)));
  /** @param {GameLength} game */
  const row = ({ players, rolls, minutes }) => h("tr", h("th", { scope: "row" }, String(players)), [rolls, minutes].map((value) => h("td", value.toLocaleString(language()))));
  return [
    h("p.notice.good", icon("check"), h("b.grow", t("page.boards.good", { title, count: length }))),
    unvisited.length > 0 && h("p.notice", icon("info"), h("span.grow", t("page.boards.unvisited", { spaces: unvisited.join(", ") }))),
    h(
      ".beside",
      h("img.board-art", { src: `${art}&language=${language()}`, alt: t("ui.board") }),
      h("table.results", h("caption", t("page.boards.length")), h("thead", h("tr", heads)), h("tbody", games.map(row))),
    ),
  ];
}

/**
 * A file's mistake, with its line where the table knows it.
 * @param {ApiError} error
 * @param {ReturnType<typeof createTextEditor>} editor
 */
function mistake(error, editor) {
  const line = error.mistake?.line;
  const cause = say(error.mistake?.say) || error.message;
  editor.number(line);
  return [
    h(
      ".notice.bad",
      icon("warning"),
      h(".stack.tight.grow", line && h("b", t("page.boards.mistake", { line })), h("p", cause), line && h("code.clipped", editor.lines()[line - 1])),
    ),
    line && button(t("page.boards.go_to_line", { line }), () => editor.select(line)),
  ];
}

function help() {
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

/**
 * @param {HTMLElement} body
 * @param {string} original
 * @param {ReturnType<typeof draftOf>} draft
 * @param {string | false} ownTitle
 */
function edit(body, original, draft, ownTitle) {
  const verdict = h(".stack.afterword", { role: "status" });
  const editor = createTextEditor(uploaded ?? draft.read() ?? original, changed);
  /** @param {object} values */
  const send = (values) => request("POST", "/api/boards", { text: editor.area.value, ...values }, CHECK_MS);

  function changed() {
    draft.keep(editor.area.value);
    fill(verdict);
  }

  /** @param {string} text */
  function setText(text) {
    editor.area.value = text;
    editor.number();
    changed();
  }

  /**
   * Gives the table's answer, unless there is a mistake or the text has changed meanwhile.
   * @param {() => Promise<CheckedBoard | null>} work
   * @param {(checked: CheckedBoard) => Child} [draw]
   */
  async function attempt(work, draw = () => null) {
    const text = editor.area.value;
    fill(verdict, h("p.notice", icon("clock"), t("page.boards.checking")));
    const answer = await work().catch((error) => error);
    if (text !== editor.area.value) return null;
    fill(verdict, answer instanceof ApiError ? mistake(answer, editor) : draw(answer));
    verdict.firstElementChild?.scrollIntoView({ block: "center" });
    return answer instanceof ApiError ? null : answer;
  }

  const check = () => attempt(() => send({ check_only: true }), report);

  async function addOrReplace() {
    try {
      return await send({});
    } catch (error) {
      if (error.status !== 409) throw error;
      const { title } = await send({ check_only: true });
      const mayReplace = title === ownTitle || (await confirmed(t("page.boards.replace"), t("page.boards.replace.sure", { title }), t("page.boards.replace")));
      return mayReplace ? send({ replace: true }) : null;
    }
  }

  async function save() {
    const added = await attempt(addOrReplace);
    if (!added) return;
    draft.drop();
    if (body.isConnected) go("boards");
    toast(t("page.boards.added", added));
  }

  async function revert() {
    if (await confirmed(t("page.boards.revert"), t("page.boards.revert.sure"), t("page.boards.revert"))) setText(original);
  }

  const buttons = [
    button(t("page.boards.check"), patiently(check), { icon: "check" }),
    button(t(ownTitle ? "page.save" : "page.boards.add"), patiently(save), { kind: "primary", icon: ownTitle ? "check" : "plus" }),
  ];
  fill(
    body,
    h("section.card", h(".stack", editor.element, h(".pair", buttons)), verdict),
    help(),
    h(
      ".actions",
      button(t("page.download"), () => saveFile(editor.area.value, "board.toml"), { icon: "download" }),
      fileButton((text) => {
        setText(text);
        check();
      }),
      original && button(t("page.boards.revert"), revert, { icon: "undo", kind: "danger" }),
    ),
  );
  if (uploaded === null) return;
  uploaded = null;
  changed();
  check();
}

/** @param {HTMLElement} element @param {string} mode @param {string} name */
export async function mountEditor(element, mode, name) {
  const title = say(live.catalog.games.find((game) => game.name === name)?.title);
  const { body } = await frame(element, mode === "edit" && title ? title : t("page.boards.new"), "boards");

  async function fetchText() {
    if (mode === "file") return "";
    const text = await (await fetchFile(sourceOf(name))).text();
    // A copy gets a name of its own, so that the two can be told apart.
    return mode === "copy" ? text.replace(/^[^\S\n]*name\s*[=:].*/im, () => `name = ${JSON.stringify(t("page.boards.ours", { title }))}`) : text;
  }

  return load(body, fetchText, (text) => edit(body, text, draftOf(`board.${mode}.${name}`), mode === "edit" && title));
}
