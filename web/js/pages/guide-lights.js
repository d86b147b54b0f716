// Which lights the table has. A choice takes effect at once, and the drivers then say whether they found them.

import { get, post } from "../api.js";
import { AS_TYPED, button, field, labelled, options, submitButton } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { watch } from "../live.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { card, notice, patiently, success, warning } from "./frame.js";
import { sizePicker } from "./grid.js";

const KINDS = ["spi", "serial", "ddp", "none"];

/** `serial:/dev/serial/by-id/usb-Arduino_Uno_7573-if00` is shown as `Arduino Uno 7573`. @param {string} spec */
const portName = (spec) => spec.replace(/^serial:(.*\/)?(usb-)?|-if\d+.*$/g, "").replace(/_+/g, " ");

/** @type {GuideScreen} */
export function chooseLights(element, build, holdNext) {
  const [kinds, details, news, base] = [h(".upright"), h(".stack"), h(".stack", { role: "status" }), h(".upright")];
  const kindInUse = () => build.leds[0]?.split(":")[0] ?? "none";
  let [kind, sending] = [kindInUse(), Promise.resolve()];

  /** Choices go one after another, so that the last one stands. @param {string[]} leds */
  function use(leds) {
    sending = sending.then(async () => {
      build = (await post("/api/setup/lights", { leds })) ?? build;
      if (kind === "spi" || kind === "none") kind = kindInUse(); // A refused one springs back.
      draw();
    });
    return sending;
  }

  /** @param {string} chosen */
  async function choose(chosen) {
    kind = chosen;
    if (kind === "spi" || kind === "none") return use(kind === "spi" ? ["spi"] : []);
    build = await get("/api/setup").catch(() => build);
    const found = ports();
    fill(details, kind === "ddp" && addressForm());
    return kind === "serial" && found.length === 1 ? use(found) : draw();
  }

  const ports = () => build.offered.filter((spec) => spec.startsWith("serial:"));

  function portChoices() {
    const entries = ports().map((value) => ({ value, label: h("span.name", portName(value)) }));
    return [
      entries.length > 0
        ? h(".upright", options(t("page.setup.port"), entries, build.leds[0], (spec) => use([spec])))
        : notice("info", t("page.setup.no_port")),
      button(t("page.setup.look_again"), patiently(() => choose("serial")), { icon: "rematch" }),
    ];
  }

  function addressForm() {
    const value = build.leds.find((spec) => spec.startsWith("ddp:"))?.slice(4) ?? "";
    const input = h("input", { type: "text", inputmode: "url", required: true, pattern: ".*\\S.*", value, placeholder: "wled.local", ...AS_TYPED });
    /** An address may be copied from a browser, with all that surrounds it. */
    function onsubmit() {
      if (input.value.trim()) use([`ddp:${input.value.trim().replace(/^https?:\/\/|\/.*$/gi, "")}`]);
    }
    input.addEventListener("change", onsubmit); // Whoever types it and goes straight on has still chosen it.
    const help = h("p.muted.small", t("page.setup.address.help"));
    return h("form.stack", { onsubmit }, field(t("page.setup.address"), input), help, submitButton(t("page.setup.connect")));
  }

  function draw() {
    const entries = KINDS.filter((each) => each !== "spi" || build.offered.includes("spi"));
    refill(kinds, [kind, build.leds], () => options(t("page.setup.lights.help"), labelled("page.setup.lights", entries), kind, choose));
    if (kind !== "ddp") fill(details, kind === "serial" && portChoices());
    base.hidden = kind === "none";
    news.hidden = kind !== kindInUse();
  }

  /** @param {Wiring} wiring */
  const drawBase = ({ grid }) => fill(base, sizePicker(grid, (size) => post("/api/lights/grid", { size })));

  /** The tests that follow are skipped on a table with no lights, so a choice must be whole before they begin. */
  async function isReady() {
    await sending;
    if (kind === kindInUse()) return true;
    toast(t(kind === "ddp" ? "page.setup.address.needed" : "page.setup.port.needed"), "bad");
    details.querySelector("input")?.focus();
    return false;
  }

  holdNext(isReady);
  fill(element, card(t("page.setup.lights"), kinds, details, news, base));
  fill(details, kind === "ddp" && addressForm());
  draw();
  get("/api/lights").then(drawBase, () => {});
  return watch("state", ({ health }) => {
    const reports = health.filter(({ part }) => part.startsWith("leds"));
    refill(news, reports, () => reports.map(({ ok, say: phrase }) => (ok ? success : warning)(say(phrase))));
  });
}
