// Every game, to print, and a family's own boards and drafts. `#/boards/print/NAME` prints one, and
// `#/boards/new`, `#/boards/copy/NAME`, `#/boards/edit/NAME` and `#/boards/draft/ID` open the editor.

import { complain, remove } from "../api.js";
import { button, confirmed, iconButton, linkButton, openDialog } from "../controls.js";
import { fill, h, listen, refill, together } from "../dom.js";
import { icon } from "../icons.js";
import { live, offerOf, watch } from "../live.js";
import { go } from "../router.js";
import { language, say, t } from "../text.js";
import { toast } from "../toast.js";
import { dropDraft, resumeDraft, sketch, startDraft, storedDrafts, uploadedDraft } from "./board-draft.js";
import { edit } from "./board-editor.js";
import { fileButton } from "./board-text.js";
import { download } from "./files.js";
import { card, empty, frame, hostsOnly, load, nameInAddress, notice } from "./frame.js";
import { createPrinting } from "./printing.js";

const NEW_LENGTH = 30;

// The mark changes with the boards, so that a replaced board is not shown from the browser's memory.
/** @param {string} name */
const artOf = (name) => `/api/board.svg?${new URLSearchParams({ game: name, language: language(), mark: live.state.table.catalog })}`;

/** @param {string} mode @param {string} name @param {string} key @param {string} title */
const link = (mode, name, key, title) =>
  linkButton(t(key), `boards/${mode}/${encodeURIComponent(name)}`, { "aria-label": `${t(key)}: ${title}` });

/** @param {string} name @param {string} title */
function removeButton(name, title) {
  const label = `${t("page.remove")}: ${title}`;
  async function forget() {
    if (!(await confirmed(label, t("page.boards.remove.sure"), t("page.remove")))) return;
    if (await remove(`/api/boards/${encodeURIComponent(name)}`)) toast(t("page.boards.removed", { title }));
  }
  return iconButton("trash", label, forget, { "data-key": `remove-${name}` });
}

/** @param {Offer} offer */
function boardRow({ name, title: phrase, own, has_file }) {
  const title = say(phrase);
  const show = () => openDialog(title, h("img.board-art", { src: artOf(name), alt: t("ui.board") }));
  const save = () => download(`/api/boards/${encodeURIComponent(name)}.toml`, `${name}.toml`).catch(complain);
  const thumbnail = h("img.board-art", { src: artOf(name), alt: "", loading: "lazy" });
  return h(
    "li.board-row",
    button(thumbnail, show, { kind: "thumbnail", "aria-label": `${t("page.boards.picture")}: ${title}`, "data-key": `picture-${name}` }),
    h("h3", h("bdi", title)),
    h(
      ".row",
      link("print", name, "page.editor.print", title),
      live.me.host && has_file && (own ? link("edit", name, "page.boards.edit", title) : link("copy", name, "page.boards.copy", title)),
      has_file && iconButton("download", `${t("page.download")}: ${title}`, save, { "data-key": `download-${name}` }),
      live.me.host && own && removeButton(name, title),
    ),
  );
}

/** A file in the boards folder that cannot be played. @param {Health} fault */
function brokenRow({ part, say: cause }) {
  const file = part.slice("board:".length);
  const actions = live.me.host && h(".row", link("edit", file, "page.boards.edit", file), removeButton(file, file));
  return h(".notice.bad.small", icon("warning"), h(".grow.stack.tight", h("p", say(cause)), actions));
}

/** @param {ReturnType<typeof storedDrafts>[number]} draft @param {() => void} ondrop */
function draftRow({ id, edits, title = edits ?? t("page.editor.untitled"), time }, ondrop) {
  const label = `${t("page.boards.revert")}: ${title}`;
  async function drop() {
    if (!(await confirmed(label, t("page.boards.revert.sure"), t("page.boards.revert")))) return;
    dropDraft(id);
    ondrop();
  }
  const when = time && new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const words = h(".grow", h("h3", h("bdi", title)), when && h("p.muted.small", when));
  return h("li.row.nowrap.draft-row", words, link("draft", id, "page.boards.go_on", title), iconButton("trash", label, drop));
}

/** @param {string} base64 @param {string} name */
async function upload(base64, name) {
  go(`boards/draft/${uploadedDraft(await sketch({ base64 }), name)}`);
}

/** @param {HTMLElement} element @param {string} mode @param {string} name */
function mountEditor(element, mode, name) {
  const { heading, body } = frame(element, t(mode === "edit" ? "page.boards.edit" : "page.boards.new"), "boards");
  const title = say(offerOf(name)?.title);

  async function open() {
    if (mode === "draft") return resumeDraft(name);
    if (mode === "edit") return startDraft(await sketch({ open: name }), name);
    if (mode === "copy") return startDraft(await sketch({ open: name, changes: { name: [...t("page.boards.ours", { title })].slice(0, 40).join("") } }));
    return startDraft(await sketch({ text: `version = 1\nname = ${JSON.stringify(t("page.editor.untitled"))}\nlength = ${NEW_LENGTH}\n` }));
  }

  /** @type {Cleanup | undefined} */
  let leave;
  function start() {
    leave = load(body, open, (draft) => {
      if (!draft) return fill(body, notice("info", t("page.boards.no_draft")), linkButton(t("ui.menu.boards"), "boards"));
      if (draft.edits()) fill(heading, t("page.boards.edit"));
      return edit(body, draft);
    });
  }

  /** If the board has drafts, it is for the family to say which to open. */
  function choose() {
    const drafts = mode === "edit" ? storedDrafts().filter(({ edits }) => edits === name) : [];
    if (!drafts.length) return start();
    const rows = h("ul.list", drafts.map((draft) => draftRow(draft, choose)));
    fill(body, card(t("page.boards.drafts"), h("p", t("page.boards.has_draft")), rows, button(t("page.boards.open_saved"), start)));
  }

  choose();
  return () => leave?.();
}

/** @param {HTMLElement} element @param {string} name */
function mountPrinting(element, name) {
  const { body } = frame(element, t("page.print"), "boards");
  const sheets = h("section.card.stack");
  fill(body, sheets);
  return createPrinting(sheets, { game: name });
}

/** @param {HTMLElement} element @param {string} rest */
export function mount(element, rest) {
  const [mode, name] = rest.split("/");
  if (mode === "print") return mountPrinting(element, nameInAddress(name));
  if (live.me.host && ["new", "copy", "edit", "draft"].includes(mode)) return mountEditor(element, mode, nameInAddress(name));
  const { body } = frame(element, t("ui.menu.boards"));
  const [own, drafts, examples] = [h(".stack"), h("ul.list"), h("ul.list")];
  const draftsCard = card(t("page.boards.drafts"), h("p.muted", t("page.boards.drafts.help")), drafts);
  const fresh = linkButton(t("page.boards.new"), "boards/new", { kind: "primary", icon: "plus" });
  fill(
    body,
    card(t("page.boards.own"), own, live.me.host ? h(".actions", fresh, fileButton(upload)) : hostsOnly(t("page.boards.locked"))),
    draftsCard,
    card(t("page.boards.examples"), h("p.muted", t("page.boards.examples.help")), examples),
  );

  function draw() {
    const boards = live.catalog.games;
    const ours = boards.filter((game) => game.own);
    const skipped = live.state.health.filter(({ part }) => part.startsWith("board:"));
    refill(own, [ours, skipped, live.state.table.catalog], () => [
      ours.length > 0 ? h("ul.list", ours.map(boardRow)) : empty("rocket", t("page.boards.empty")),
      skipped.map(brokenRow),
    ]);
    const unsaved = live.me.host ? storedDrafts() : [];
    draftsCard.hidden = !unsaved.length;
    refill(drafts, unsaved.map(({ id, mark }) => [id, mark]), () => unsaved.map((draft) => draftRow(draft, draw)));
    refill(examples, [], () => boards.filter((game) => !game.own).map(boardRow));
  }

  // "storage" comes when another tab has changed a draft.
  return together(watch("catalog", draw), watch("state", draw), listen(window, "storage", draw));
}
