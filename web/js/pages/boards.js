// A family's own boards. `#/boards/copy/NAME`, `#/boards/edit/NAME` and `#/boards/file` open the editor.

import { complain, remove } from "../api.js";
import { button, confirmed, iconButton, openDialog } from "../controls.js";
import { fill, h, region, together } from "../dom.js";
import { icon } from "../icons.js";
import { live, watch } from "../live.js";
import { language, say, t } from "../text.js";
import { toast } from "../toast.js";
import { editFile, fileButton, mountEditor, sourceOf } from "./board-editor.js";
import { download } from "./downloads.js";
import { card, empty, frame, hostsOnly, nameInAddress } from "./frame.js";

// The mark changes with the boards, so that a replaced board is not shown from the browser's memory.
/** @param {string} name */
const artOf = (name) => `/api/board.svg?${new URLSearchParams({ game: name, language: language(), mark: live.state.table.catalog })}`;

/** @param {Offer} offer */
function boardRow({ name, title: phrase, own }) {
  const title = say(phrase);
  /** @param {string} key */
  const about = (key) => `${t(key)}: ${title}`;
  const show = () => openDialog(title, h("img.board-art", { src: artOf(name), alt: t("ui.board") }));
  const save = () => download(sourceOf(name), `${name}.toml`).catch(complain);

  async function forget() {
    if (!(await confirmed(about("page.remove"), t("page.boards.remove.sure"), t("page.remove")))) return;
    if (await remove(`/api/boards/${encodeURIComponent(name)}`)) toast(t("page.boards.removed", { title }));
  }

  const [mode, key] = own ? ["edit", "page.boards.edit"] : ["copy", "page.boards.copy"];
  const thumbnail = h("img.board-art", { src: artOf(name), alt: "", loading: "lazy" });
  const keyed = { "data-key": `download-${name}` };
  const forHosts = () => [
    h("a.button", { href: `#/boards/${mode}/${encodeURIComponent(name)}`, "aria-label": about(key) }, t(key)),
    iconButton("download", about("page.download"), save, keyed),
    own && iconButton("trash", about("page.remove"), forget, { "data-key": `remove-${name}` }),
  ];
  return h(
    "li.board-row",
    button(thumbnail, show, { kind: "thumbnail", "aria-label": about("page.boards.picture"), "data-key": `picture-${name}` }),
    h("h3", h("bdi", title)),
    h(".row", live.me.host ? forHosts() : button(t("page.download"), save, { icon: "download", "aria-label": about("page.download"), ...keyed })),
  );
}

/** @param {HTMLElement} element @param {string} rest */
export async function mount(element, rest) {
  const [mode, name] = rest.split("/");
  if (live.me.host && ["copy", "edit", "file"].includes(mode)) return mountEditor(element, mode, nameInAddress(name));
  const { body } = await frame(element, t("ui.menu.boards"));
  const [own, examples] = [h(".stack"), h("ul.list")];
  const [drawOwn, drawExamples] = [region(own), region(examples)];
  fill(
    body,
    card(t("page.boards.own"), own, live.me.host ? fileButton(editFile) : hostsOnly(t("page.boards.locked"))),
    card(t("page.boards.examples"), h("p.muted", t("page.boards.examples.help")), examples),
  );

  function draw() {
    const boards = live.catalog.games.filter((game) => game.has_file);
    const ours = boards.filter((game) => game.own);
    const skipped = live.state.health.filter(({ part }) => part.startsWith("board:"));
    drawOwn([ours, skipped, live.state.table.catalog], () => [
      ours.length > 0 ? h("ul.list", ours.map(boardRow)) : empty("rocket", t("page.boards.empty")),
      skipped.map((fault) => h("p.notice.bad.small", icon("warning"), h("span.grow", say(fault.say)))),
    ]);
    drawExamples([], () => boards.filter((game) => !game.own).map(boardRow));
  }

  return together(watch("catalog", draw), watch("state", draw));
}
