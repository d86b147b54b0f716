// Letting phones in, making hosts, and the warning before the only host gives that up.

import { complain, get, post, remove } from "./api.js";
import { button, confirmed, iconButton } from "./controls.js";
import { h } from "./dom.js";
import { live } from "./live.js";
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

/** The notice with which a host answers a phone or a screen that asks. @param {Asker} asker */
export function knock({ id, name, face, role }) {
  const look = { kind: "primary", "data-key": `admit-${id}` };
  const agree =
    role === "host"
      ? button(t("page.host.make"), () => makeHost(id, t("page.host.phone_of", { name })), look)
      : button(t("ui.ask.admit"), () => post(`/api/phones/${id}/admit`), look);
  const refusal = role === "screen" ? t("ui.ask.refuse.screen") : t("ui.ask.refuse", { name });
  return h(
    ".notice.row",
    h("p.grow.knock", t(role === "guest" ? "ui.ask.knock" : `ui.ask.knock.${role}`, { name, face })),
    h(".row.nowrap", agree, iconButton("close", refusal, () => remove(`/api/phones/${id}/asking`))),
  );
}
