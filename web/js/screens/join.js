// The way in: a code or asking to join, and then a name and a colour. At #/tv, it is the way in for a screen.

import { post } from "../api.js";
import { AS_TYPED, field, linkButton, submitButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { live, refreshMe } from "../live.js";
import { nameInput } from "../pickers.js";
import { prefs, setPref } from "../prefs.js";
import { t } from "../text.js";
import { mountAsking } from "./asking.js";
import { mountSeats } from "./sit.js";

/** @param {string} key */
const help = (key) => h("p.muted", t(key));

/**
 * A card with one button. What this phone may do is fetched again once `send` has succeeded.
 * @param {string} title @param {Child} content @param {string} label @param {() => Promise<unknown>} send
 */
function form(title, content, label, send, kind = "") {
  const onsubmit = async () => (await send()) && refreshMe();
  return h("form.card.stack", { onsubmit }, h("h2", title), content, submitButton(label, { kind }));
}

/** @param {boolean} screen @param {string} kind */
function codeForm(screen, kind) {
  const code = h("input", { type: "text", required: true, ...AS_TYPED });
  const content = [help(screen ? "ui.screen.code_help" : "ui.join.code_help"), field(t("ui.join.code"), code)];
  return form(t("ui.join.code_title"), content, t("ui.join.enter"), () => post("/api/join", { code: code.value.trim(), screen }), kind);
}

/** Asks under a name. On a table that has never had a host, it asks to be the first. @param {"guest" | "host"} role */
export function askForm(role) {
  const isFirst = live.me.no_host_yet;
  const name = nameInput({ required: true, value: live.me.name ?? prefs.name });
  const named = field(t("ui.join.name"), name);
  const ask = () => {
    setPref("name", name.value.trim());
    return post("/api/ask", { name: name.value.trim(), role: isFirst ? "host" : role });
  };
  if (isFirst) return form(t("ui.first.title"), [help("ui.first.help"), named], t("ui.first.ask"), ask, "primary");
  const label = role === "host" ? "ui.ask.host" : "ui.ask";
  return form(t("ui.ask.title"), [help(`${label}.help`), named], t(label), ask);
}

const waysForPhone = () => [
  live.me.no_host_yet ? [askForm("guest"), codeForm(false, "")] : [codeForm(false, "primary"), askForm("guest")],
  live.state ? linkButton(t("ui.join.watch"), "", { kind: "quiet" }) : linkButton(t("ui.screen.link"), "tv", { kind: "quiet" }),
];

const waysForScreen = () => [
  form(t("ui.screen.title"), help("ui.screen.help"), t("ui.screen.ask"), () => post("/api/ask", { role: "screen" }), "primary"),
  codeForm(true, ""),
];

/** @param {HTMLElement} element */
export function mount(element) {
  if (live.me.joined) return mountSeats(element);
  const [body, isScreen] = [h(".stack"), location.hash === "#/tv"];
  fill(element, h(".stack.narrow", h("h1", t(isScreen ? "ui.menu.tv" : "ui.menu.join")), body));
  return isScreen ? mountAsking(body, "screen", waysForScreen) : mountAsking(body, "guest", waysForPhone);
}
