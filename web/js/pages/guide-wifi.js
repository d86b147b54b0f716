// Moves a table from its own hotspot to the family's Wi-Fi. The phone loses the table meanwhile, so it is told what comes next.

import { get, poll, post } from "../api.js";
import { AS_TYPED, field, options, submitButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../text.js";
import { card, load, notice, spinner, success, warning } from "./frame.js";

const LOOK_MS = 2000;

/** @param {WifiState} wifi @param {string} name */
function whatNext({ url, hotspot }, name) {
  const [address, code] = url.split("/#code=");
  return [
    h("ol.stack.tight.to-do", h("li", t("page.wifi.next.join", { name })), h("li", t("page.wifi.next.open"))),
    h("a.button.primary", { href: url }, t("page.wifi.open")),
    h("p.small", t("page.wifi.note", { address, code: decodeURIComponent(code) })),
    notice("info", t("page.wifi.way_back", { hotspot })),
  ];
}

/** @param {WifiState} wifi @param {(name: string, password: string) => unknown} join */
function form({ networks, attempt }, join) {
  const name = h("input", { type: "text", ...AS_TYPED, required: true, value: attempt?.name ?? "" });
  const password = h("input", { type: "text", ...AS_TYPED });
  const nearby = networks.map((network) => ({ value: network.name, label: h("bdi.name", network.name) }));

  /** @param {string} chosen */
  function pick(chosen) {
    name.value = chosen;
    password.focus();
  }

  function onsubmit() {
    // A phone's keyboard curls quotes and adds a space after a word, and hardly any password has those.
    join(name.value, password.value.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"'));
  }

  return h(
    "form.stack",
    { onsubmit },
    attempt && h("div", { role: "alert" }, warning(t(`page.wifi.${attempt.outcome}`, attempt))),
    h("p", t("page.wifi.help")),
    nearby.length > 0 && h(".upright", options(t("page.wifi.nearby"), nearby, attempt?.name, pick)),
    field(t("page.wifi.name"), name),
    field(t("page.wifi.password"), password),
    submitButton(t("page.wifi.join"), { kind: "primary" }),
  );
}

/** @type {GuideScreen} */
export function joinWifi(element) {
  /** @param {string} name @param {string} password */
  async function join(name, password) {
    const wifi = await post("/api/setup/wifi", { name, password });
    if (wifi) draw({ ...wifi, attempt: { name, outcome: "trying" } });
  }

  /** The table can be heard again only if the hotspot has come back, or the phone has another way to it. */
  async function keepLooking() {
    const how = { pause: LOOK_MS, isWanted: () => element.isConnected };
    const wifi = await poll(() => get("/api/setup/wifi", LOOK_MS), { ...how, isFinal: ({ attempt }) => attempt?.outcome !== "trying" });
    if (wifi) draw(wifi);
  }

  /** @param {WifiState} wifi */
  function draw(wifi) {
    const { attempt, hotspot, can_join } = wifi;
    /** @param {...Child} content */
    const show = (...content) => fill(element, card(t("page.setup.wifi"), content));
    if (attempt?.outcome === "trying") {
      keepLooking();
      return show(h(".row.nowrap", { role: "status" }, h("b.grow", t("page.wifi.trying", attempt)), spinner()), whatNext(wifi, attempt.name));
    }
    if (attempt?.outcome === "joined") return show(success(t("page.wifi.joined", attempt)));
    return show(can_join ? form(wifi, join) : h("p", t(hotspot ? "page.wifi.always" : "page.wifi.not_needed", { hotspot })));
  }

  return load(element, () => get("/api/setup/wifi"), draw);
}
