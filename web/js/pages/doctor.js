// What `companion doctor` finds, with the faults and their fixes first.

import { get, LONG_PATIENCE_MS } from "../api.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { go } from "../router.js";
import { say, t } from "../text.js";
import { findingRow, notice } from "./findings.js";
import { card, empty, frame, hostsOnly, load } from "./frame.js";

/** @param {Finding[]} findings */
function report(findings) {
  const faults = findings.filter(({ ok }) => !ok);
  // The doctor opens no device. What the open ones say comes from the running table.
  const devices = live.state.health.filter(({ ok }) => !ok);
  const count = faults.length + devices.length;
  return [
    count === 0 && notice("good", "check", t("page.doctor.well")),
    count > 0 &&
      card(
        t("page.doctor.faults", { count }),
        devices.map((device) => notice("bad", "warning", say(device.say))),
        faults.length > 0 && h("ul.list", faults.map(findingRow)),
        faults.some(({ fix }) => fix.includes("sudo")) && h("p.muted.small", t("page.doctor.terminal")),
      ),
    card(t("page.doctor.checked"), h("ul.list", findings.filter(({ ok }) => ok).map(findingRow))),
    h(
      ".actions",
      button(t("page.doctor.again"), () => go("doctor"), { icon: "rematch" }),
      h("a.button", { href: "#/setup/colors" }, t("page.doctor.test")),
    ),
  ];
}

/** @param {HTMLElement} element */
export async function mount(element) {
  const { body } = await frame(element, t("ui.menu.doctor"), "settings");
  if (!live.me.host) return void fill(body, h(".card", empty("star", null, hostsOnly(t("page.setup.locked")))));
  return load(body, () => get("/api/doctor", LONG_PATIENCE_MS), ({ findings }) => fill(body, report(findings)));
}
