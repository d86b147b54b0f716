// The commands that ask "Are you sure?" on more than one page: ending a game, making a host, and removing a phone.

import { complain, get, post, remove } from "./api.js";
import { confirmed } from "./controls.js";
import { h } from "./dom.js";
import { act, live, refreshMe } from "./live.js";
import { setPref } from "./prefs.js";
import { t } from "./text.js";

/** @param {string} id @param {string} phone What to call it. */
export async function makeHost(id, phone) {
  const isSure = await confirmed(t("page.host.make.named", { phone }), t("page.host.make.sure"), t("page.host.make"));
  if (isSure) await post(`/api/phones/${id}/host`, { host: true });
}

/**
 * Asks before a phone is removed or made a guest. The only host is first shown its way back in.
 * @param {string | null} id @param {string} title @param {string} sentence @param {string} yesLabel
 */
export async function confirmedForPhone(id, title, sentence, yesLabel) {
  if (!live.me.host || live.me.at_table) return confirmed(title, sentence, yesLabel);
  const answers = await Promise.all([get("/api/phones"), get("/api/code")]).catch(complain);
  if (!answers) return false;
  const [{ phones }, { code }] = answers;
  if (phones.some((phone) => phone.host && phone.id !== id)) return confirmed(title, sentence, yesLabel);
  return confirmed(t("ui.last_host"), [t("ui.last_host.help"), h("br"), h("b.code", code)], yesLabel);
}

/** @param {string | null} id @param {string} title @param {string} sentence @param {string} yesLabel */
export async function removePhone(id, title, sentence, yesLabel) {
  if (!(await confirmedForPhone(id, title, sentence, yesLabel))) return;
  if (id === live.me.id) setPref("joined", false); // Or the page would say that a host had removed this phone.
  if (await remove(`/api/phones/${id}`)) await refreshMe();
}

export async function abandon() {
  const { game_id } = live.state;
  const isSure = await confirmed(t("ui.abandon"), t("ui.abandon.sure"));
  if (isSure && live.state.game_id === game_id) await act("/api/abandon");
}
