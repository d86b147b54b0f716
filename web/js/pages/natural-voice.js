// Offers the natural voice to a host, and shows how far the table has come with fetching it.

import { get, post, remove } from "../api.js";
import { button, confirmed } from "../controls.js";
import { h, refill } from "../dom.js";
import { live, on } from "../live.js";
import { say, t } from "../text.js";
import { notice, patiently, success, warning } from "./frame.js";

const LOOK_AGAIN_MS = 1000;
const UNDER_WAY = ["waiting", "fetching", "installing"];

/**
 * With `quiet` it shows nothing once there is nothing to do. With `removable` a voice that has come can be removed.
 * @param {HTMLElement} element
 */
export function naturalVoice(element, { quiet = false, removable = false } = {}) {
  const bar = h("progress", { "aria-label": t("page.voice.fetching") });
  let [timer, language] = [0, live.state.table.language];

  const fetchVoice = patiently(async () => draw(await post("/api/voice")));
  const stop = patiently(async () => draw(await remove("/api/voice")));
  const removeVoice = async () =>
    (await confirmed(t("page.voice.remove"), t("page.voice.remove.sure"))) && draw(await remove("/api/voice"));

  /** @param {VoiceStatus} status */
  function content({ state, say: why }) {
    const cancel = button(t("ui.cancel"), stop);
    if (state === "absent") return [button(t("page.voice.get"), fetchVoice, { kind: "primary", icon: "download" }), h("p.muted.small", t("page.voice.help"))];
    if (state === "failed") return [warning(say(why)), h(".actions", button(t("ui.try_again"), fetchVoice, { kind: "primary" }), cancel)];
    if (UNDER_WAY.includes(state)) return [notice("clock", t(`page.voice.${state}`)), state !== "waiting" && bar, cancel];
    if (quiet) return null;
    if (state === "ready") return [success(t("page.voice.ready")), removable && button(t("page.voice.remove"), removeVoice, { icon: "trash" })];
    return why?.key !== "refusal.no_speaker" && h("p.muted.small", say(why));
  }

  /** @param {VoiceStatus | null} status It is null if the table did not answer. */
  function draw(status) {
    clearTimeout(timer);
    if (!element.isConnected) return;
    if (!status || UNDER_WAY.includes(status.state)) timer = setTimeout(look, LOOK_AGAIN_MS);
    if (!status) return;
    if (status.state === "fetching") bar.setAttribute("value", String(status.share));
    else bar.removeAttribute("value");
    refill(element, [status.state, status.say], () => content(status));
    element.hidden = !element.hasChildNodes();
  }

  const look = () => get("/api/voice").then(draw, () => draw(null));
  element.setAttribute("aria-live", "polite");
  look();
  return on("state", ({ table }) => {
    if (language !== table.language) look();
    language = table.language;
  });
}
