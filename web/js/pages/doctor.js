// What `companion doctor` finds, with the faults and their fixes first. Some of those the Pi can apply by itself.

import { get, LONG_PATIENCE_MS, poll, post } from "../api.js";
import { button, linkButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { go } from "../router.js";
import { say, t } from "../text.js";
import { findingRow } from "./findings.js";
import { card, frame, load, lock, patiently, spinner, success, warning } from "./frame.js";

const LOOK_MS = 3000;

/** The table does not answer while the Pi restarts. When it does again, the check-up starts over. @param {HTMLElement} body */
async function awaitMending(body) {
  const news = card(t("page.doctor.mending"), h("p", { role: "status" }, t("page.doctor.mending.help")), spinner());
  fill(body, news);
  const how = { pause: LOOK_MS, isWanted: () => news.isConnected };
  if (await poll(() => get("/api/doctor/mend"), { ...how, isFinal: ({ mending }) => !mending })) go("doctor");
}

/** @param {HTMLElement} body @param {Finding[]} faults */
function offerToMend(body, faults) {
  const mend = async () => (await post("/api/doctor/mend")) && awaitMending(body);
  return [
    h("ul.list", faults.map((finding) => findingRow({ ...finding, fix: "" }))),
    h("p", t("page.doctor.mend.help", { count: faults.length })),
    button(t("page.doctor.mend"), patiently(mend), { kind: "primary" }),
  ];
}

/** @param {HTMLElement} body @param {Answer<"/api/doctor">} answer */
function report(body, { findings, can_mend }) {
  const faults = findings.filter(({ ok }) => !ok);
  const forTheTable = faults.filter(({ mendable }) => can_mend && mendable);
  const byHand = faults.filter((finding) => !forTheTable.includes(finding));
  // The doctor opens no device. What the open ones say comes from the running table.
  const devices = live.state.health.filter(({ ok }) => !ok);
  const count = faults.length + devices.length;
  fill(
    body,
    count === 0 && success(t("page.doctor.well")),
    count > 0 &&
      card(
        t("page.doctor.faults", { count }),
        forTheTable.length > 0 && offerToMend(body, forTheTable),
        devices.map((device) => warning(say(device.say))),
        byHand.length > 0 && h("ul.list", byHand.map(findingRow)),
        byHand.some(({ fix }) => fix.includes("sudo")) && h("p.muted.small", t("page.doctor.terminal")),
      ),
    card(
      t("page.doctor.report"),
      h("p", t("page.doctor.report.help")),
      h("a.button", { href: "/api/doctor/report", download: "companion-report.txt" }, icon("download"), t("page.doctor.report.save")),
    ),
    card(t("page.doctor.checked"), h("ul.list", findings.filter(({ ok }) => ok).map(findingRow))),
    h(
      ".actions",
      button(t("page.doctor.again"), () => go("doctor"), { icon: "rematch" }),
      linkButton(t("page.doctor.test"), "setup/colors"),
    ),
  );
}

/** @param {HTMLElement} element */
export function mount(element) {
  const { body } = frame(element, t("ui.menu.doctor"), "settings");
  if (!live.me.host) return lock(body);
  return load(body, () => get("/api/doctor", LONG_PATIENCE_MS), (answer) => report(body, answer));
}
