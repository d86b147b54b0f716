// The QR code that brings a phone to the table.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../text.js";

/** @param {string} mark @param {Attributes} [size] */
export const qrCode = (mark, size) => h("img", { src: `/api/invite.svg?mark=${mark}`, alt: t("ui.invite.picture"), ...size });

/** @param {Invite} invite */
export const howToJoin = ({ url, code }) => [h("p.small", t("ui.invite.how", { address: new URL(url).host })), h("b.code", code)];

export function createInvite() {
  const element = h("section.card.invite", { hidden: true });
  /** @type {string | false} */
  let shown;

  /**
   * `mark` changes with the code, and is false while the code must not be shown.
   * @param {string | false} mark
   */
  async function update(mark) {
    if (mark === shown) return;
    shown = mark;
    const invite = mark && (await get("/api/invite").catch(() => null));
    if (mark !== shown) return;
    element.hidden = !invite;
    fill(element, invite && [qrCode(mark), h(".stack.tight", h("h2", t("ui.invite")), howToJoin(invite))]);
  }

  return { element, update };
}
