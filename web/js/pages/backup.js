// Saves all that the table holds as one file, and puts such a file back.

import { get, LONG_PATIENCE_MS, request } from "../api.js";
import { button, confirmed } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { say, t } from "../text.js";
import { download } from "./downloads.js";
import { notice } from "./findings.js";
import { card, empty, frame, hostsOnly, load, patiently } from "./frame.js";

function saving() {
  const progress = h(".afterword", { role: "status" });
  async function save() {
    fill(progress, notice("", "clock", t("page.backup.working")));
    const name = `companion-${new Date().toLocaleDateString("sv")}.backup`; // Swedish dates sort well: 2026-12-25.
    await download("/api/backup", name).then(
      () => fill(progress, notice("good", "check", t("page.backup.saved", { name }))),
      (error) => fill(progress, notice("bad", "warning", error.message)),
    );
  }
  const saveButton = button(t("page.backup.save"), patiently(save), { kind: "primary", icon: "download" });
  return card(t("page.backup.make"), h("p", t("page.backup.make.help")), h("div", h(".stack", saveButton), progress));
}

/** After a restore every open page loads again, so this one learns of it from the table. @param {number} megabytes */
function restoring(megabytes) {
  const done = live.state.health.find(({ part, ok }) => part === "restore" && ok);
  const progress = h(".afterword", { role: "status" }, done && notice("good", "check", say(done.say)));
  const input = h("input", { type: "file", hidden: true, onchange: restore });
  const choose = button(t("page.backup.choose"), () => input.click(), { icon: "upload" });
  /** @param {string} sentence */
  const refuse = (sentence) => fill(progress, notice("bad", "warning", sentence));

  async function restore() {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    if (file.size >= megabytes * 2 ** 20) return refuse(t("error.backup.too_large", { limit: megabytes }));
    if (!(await confirmed(t("page.backup.restore"), t("page.backup.sure", { name: file.name }), t("page.backup.yes")))) return;
    fill(progress, notice("", "clock", t("page.backup.working")));
    choose.disabled = true;
    await request("POST", "/api/restore", file, LONG_PATIENCE_MS).catch((error) => refuse(error.message));
    choose.disabled = false;
  }

  return card(t("page.backup.restore"), h("p", t("page.backup.restore.help")), h("div", h(".stack", choose), input, progress));
}

/** @param {HTMLElement} element */
export async function mount(element) {
  const { body } = await frame(element, t("ui.menu.backup"), "settings");
  if (!live.me.host) return void fill(body, h(".card", empty("star", null, hostsOnly(t("page.setup.locked")))));
  return load(body, () => get("/api/setup"), (build) => fill(body, saving(), restoring(build.backup_megabytes)));
}
