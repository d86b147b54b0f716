// The table's two codes on the host's page: the invitation for guests, and the table code, which makes a phone a host.

import { complain, get, post, request } from "../api.js";
import { AS_TYPED, button, cancelOr, field, linkButton, openDialog, submitButton, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { howToJoin, qrCode } from "../game/invite.js";
import { refreshMe } from "../live.js";
import { t } from "../text.js";
import { toast } from "../toast.js";
import { empty } from "./frame.js";

/** @param {Attributes} attributes */
const codeInput = (attributes) => h("input", { type: "text", maxlength: 64, ...AS_TYPED, ...attributes });

/** @param {string} path @param {string} title The key of the dialog's title. @param {boolean} [isFixed] */
function changeCode(path, title, isFixed) {
  const input = codeInput({ placeholder: t("page.host.code.random") });

  async function onsubmit() {
    const code = input.value.trim();
    if (/[^ -~]/.test(code)) return toast(t("page.host.code.plain"), "bad");
    if (!(await post(path, code ? { code } : {}))) return;
    dialog.close();
    toast(t("page.saved"));
  }

  const buttons = cancelOr(submitButton(t("page.change"), { kind: "primary" }));
  const help = [h("p", t(`${title}.help`)), isFixed && h("p.notice.small", t("page.host.code.fixed"))];
  const dialog = openDialog(t(title), h("form.stack", { onsubmit }, help, field(t("page.host.code.new"), input), buttons));
}

/** @param {Invite & { mark: string }} invite @param {boolean} isOpen @param {(isOpen: boolean) => unknown} open */
export function theInvitation(invite, isOpen, open) {
  const power = h("p.muted.small", t("page.host.invite.power"));
  return [
    h(".invitation", qrCode(invite.mark, { width: 180, height: 180 }), h(".stack.tight", howToJoin(invite), power)),
    toggle(t("page.host.on_tv"), isOpen, open, t("page.host.on_tv.help")),
    h(
      ".actions",
      button(t("page.host.invite.change"), () => changeCode("/api/invite/code", "page.host.invite.change"), { "data-key": "invitation" }),
      linkButton(t("ui.menu.tv"), "tv", { icon: "tv", "data-key": "tv" }),
    ),
  ];
}

/** The table code is shown only on request, because this page is held out for guests to scan. */
export function theTableCode() {
  async function show() {
    const answer = await get("/api/code").catch(complain);
    if (!answer) return;
    const change = () => {
      dialog.close();
      changeCode("/api/code", "page.host.code", answer.fixed);
    };
    const dialog = openDialog(t("page.host.table_code"), h("b.code", answer.code), button(t("page.host.code"), change));
  }
  return [h("p.muted", t("page.host.code.power")), button(t("page.host.code.show"), show, { icon: "key" })];
}

/** A guest who gives the code becomes a host, and then the page is mounted again. */
export function askForCode() {
  const [input, problem] = [codeInput({ required: true }), h("p.notice.bad", { role: "alert", hidden: true })];

  async function onsubmit() {
    try {
      const { host } = await request("POST", "/api/join", { code: input.value.trim() });
      if (!host) fill(problem, t("page.host.only_invitation")).hidden = false;
      await refreshMe();
    } catch (error) {
      fill(problem, error.message).hidden = false;
    }
  }

  const enter = submitButton(t("page.be_host"), { kind: "primary", icon: "key" });
  const content = [empty("house", t("page.host.locked")), field(t("page.host.table_code"), input), problem, enter];
  return h("form.card.stack", { onsubmit, oninput: () => (problem.hidden = true) }, content);
}
