// Saves all that the table holds as one file, puts such a file back, and shows what has been set aside.

import { complain, request } from "../api.js";
import { button, confirmed } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { language, say, t } from "../text.js";
import { followLink, uploadButton } from "./files.js";
import { card, frame, load, lock, notice, patiently, progressLine, showProgress, success, warning } from "./frame.js";

/** A small Pi needs minutes to take in and check years of games. */
const RESTORE_PATIENCE_MS = 30 * 60000;

/** @returns {Promise<Backups>} */
const overview = () => request("GET", "/api/backups");

async function saveBackup() {
  const name = `companion-${new Date().toLocaleDateString("sv")}.backup`; // Swedish dates sort well: 2026-12-25.
  const { refusal, left_out: leftOut } = await overview();
  if (refusal) return warning(say(refusal));
  followLink("/api/backup", name);
  return h(".stack", notice("download", t("page.download.asked", { name })), leftOut && warning(say(leftOut)));
}

function saving() {
  const progress = progressLine();
  const save = patiently(() => showProgress(progress, t("page.backup.working"), saveBackup));
  const saveButton = button(t("page.backup.save"), save, { kind: "primary", icon: "download" });
  return card(t("page.backup.make"), h("p", t("page.backup.make.help")), h("div", h(".stack", saveButton), progress));
}

/**
 * If it works, every open page loads again, and this one then learns of it from the table.
 * @param {string} path @param {object} body @param {HTMLElement} progress
 */
async function restore(path, body, progress) {
  fill(progress, notice("clock", t("page.backup.working")));
  await request("POST", path, body, RESTORE_PATIENCE_MS).catch((error) => fill(progress, warning(error.message)));
}

/** @param {string} label @param {string} name @param {HTMLElement} progress */
function goBackButton(label, name, progress) {
  async function goBack() {
    if (await confirmed(label, t("page.backup.back.sure"), t("page.backup.back.yes"))) await restore(`/api/set-aside/${name}/restore`, {}, progress);
  }
  return button(label, patiently(goBack), { icon: "undo" });
}

/** @param {Backups} backups */
function restoring({ free_bytes: free, not_taken: notTaken, set_aside: aside }) {
  const progress = progressLine();
  const done = live.state.health.find(({ part, ok }) => part === "restore" && ok)?.say;
  const before = aside.find(({ name }) => name === done?.values.folder);
  if (done) fill(progress, h(".stack", success(say(done)), notTaken.map((each) => notice("warning", say(each)))));

  /** @param {File} file @param {HTMLButtonElement} choose */
  async function send(file, choose) {
    if (2 * file.size >= free) return fill(progress, warning(t("error.backup.too_large", { limit: Math.floor(free / 2 ** 21) })));
    if (!(await confirmed(t("page.backup.restore"), t("page.backup.sure", { name: file.name }), t("page.backup.yes")))) return;
    choose.disabled = true;
    await restore("/api/restore", file, progress);
    choose.disabled = false;
  }

  const buttons = h(".stack", uploadButton(t("page.backup.choose"), send), before && goBackButton(t("page.backup.undo"), before.name, progress));
  return card(t("page.backup.restore"), h("p", t("page.backup.restore.help")), h("div", buttons, progress));
}

/** @param {number} bytes */
const megabytes = (bytes) => Math.max(0.1, bytes / 2 ** 20).toLocaleString(language(), { style: "unit", unit: "megabyte", maximumFractionDigits: 1 });

/** @param {SetAside[]} folders @param {() => unknown} redraw */
function setAside(folders, redraw) {
  const progress = progressLine();

  /** @param {string} label @param {SetAside[]} these */
  function deleteButton(label, these) {
    async function remove() {
      if (!(await confirmed(label, t("page.backup.delete.sure"), t("page.delete")))) return;
      for (const { name } of these) await request("DELETE", `/api/set-aside/${name}`).catch(complain);
      redraw();
    }
    return button(label, patiently(remove), { icon: "trash" });
  }

  /** @param {SetAside} folder */
  function row(folder) {
    const { name, reason, number, games, bytes } = folder;
    const facts = [games !== null && t("page.backup.games", { count: games }), megabytes(bytes)].filter(Boolean).join(" · ");
    const actions = h(".row", games !== null && goBackButton(t("page.backup.back"), name, progress), deleteButton(t("page.delete"), [folder]));
    return h("li", h(".grow.stack.tight", h("b", t(`page.backup.aside.${reason}`, { number })), h("small", facts), actions));
  }

  const all = folders.length > 1 && deleteButton(t("page.backup.delete.all"), folders);
  return card(t("page.backup.aside"), h("p", t("page.backup.aside.help")), h("div", h("ul.list", folders.map(row)), progress), all);
}

/** @param {HTMLElement} element */
export function mount(element) {
  const { body } = frame(element, t("ui.menu.backup"), "settings");
  if (!live.me.host) return lock(body);
  /** @returns {() => void} */
  const draw = () =>
    load(body, overview, (backups) => fill(body, saving(), restoring(backups), backups.set_aside.length > 0 && setAside(backups.set_aside, draw)));
  return draw();
}
