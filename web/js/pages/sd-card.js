// Downloads the files that make a Raspberry Pi install or update the table by itself.

import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../text.js";
import { download } from "./downloads.js";
import { card, patiently } from "./frame.js";

export function sdCard() {
  const progress = h(".afterword", { role: "status" });
  /** @param {string} tone @param {string} picture @param {string} sentence */
  const tell = (tone, picture, sentence) => fill(progress, h("p.notice", { class: tone }, icon(picture), h("span", sentence)));

  async function fetchFiles() {
    tell("", "clock", t("page.sd_card.working"));
    try {
      await download("/api/sd-card.zip", "companion-card.zip");
      tell("good", "check", t("page.sd_card.done"));
    } catch (error) {
      tell("bad", "warning", error.message);
    }
  }

  const start = button(t("page.sd_card.download"), patiently(fetchFiles), { icon: "download" });
  return card(t("page.sd_card"), h("p", t("page.sd_card.help")), h("div", h(".stack", start), progress));
}
