// A phone or a screen that asks the table for something, and waits with its number.

import { remove } from "../api.js";
import { button } from "../controls.js";
import { dieFace } from "../die.js";
import { h, refill, together } from "../dom.js";
import { live, refreshMe, watch } from "../live.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

/** The keys of a waiting phone's heading and help. @param {string} role */
function waitingTexts(role) {
  const { no_host_yet, first_in_line } = live.me;
  if (role === "screen" || !no_host_yet) return ["ui.ask.waiting", role === "host" ? "ui.ask.host.face" : "ui.ask.face"];
  return first_in_line ? ["ui.first.hold", "ui.first.hold.help"] : ["ui.first.behind", "ui.first.behind.help"];
}

/**
 * Fills the element with the `ways` to get a role, or with this phone's number while it asks for it.
 * @param {HTMLElement} element @param {"screen" | "guest" | "host"} role @param {() => Child} ways
 */
export function mountAsking(element, role, ways) {
  let isWaiting = false;

  async function giveUp() {
    isWaiting = false;
    await remove(`/api/phones/${live.me.id}/asking`);
    await refreshMe();
  }

  /** @param {Me} me */
  function update({ asking: face, no_host_yet, screen, joined, host }) {
    if ({ screen: screen || joined, guest: joined, host }[role]) return;
    if (isWaiting && !face) toast(t("ui.ask.refused"), "bad");
    isWaiting = Boolean(face);
    const [heading, help] = waitingTexts(role);
    refill(element, [face, no_host_yet, face && heading], () =>
      face
        ? h(".card.stack.center.asking", { role: "status" }, h("h2", t(heading)), dieFace(face), h("p", t(help, { face })), button(t("ui.cancel"), giveUp))
        : ways(),
    );
  }

  // The table sends no events to a phone that has not joined.
  const timer = setInterval(() => live.me.asking && refreshMe(), 1000);
  return together(watch("me", update), () => clearInterval(timer));
}
