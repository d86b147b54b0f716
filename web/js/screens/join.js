// The way in: the table's code or asking to join, and then a name and a colour.

import { post, remove } from "../api.js";
import { button, field } from "../controls.js";
import { dieFace } from "../die.js";
import { fill, h, region, together } from "../dom.js";
import { live, onAny, refreshMe } from "../live.js";
import { nameInput } from "../pickers.js";
import { prefs, setPref } from "../prefs.js";
import { go } from "../router.js";
import { isRunning } from "../seats.js";
import { language, t } from "../text.js";
import { toast } from "../toast.js";
import { mountSeats } from "./sit.js";

/**
 * @param {string} title
 * @param {string} help
 * @param {HTMLElement} input
 * @param {Child} label
 * @param {string} kind
 * @param {() => Promise<unknown>} send
 */
function form(title, help, input, label, kind, send) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (await send()) await refreshMe();
  }
  return h(
    "form.card.stack",
    { onsubmit },
    h("h2", title),
    h("p.muted", help),
    input,
    button(label, null, { type: "submit", kind }),
  );
}

/** @param {boolean} isFirst Whether the table has never had a host. */
function ways(isFirst) {
  const code = h("input", {
    type: "text",
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    autocorrect: "off",
  });
  const name = nameInput({ required: true, value: prefs.name });
  const ask = () => {
    setPref("name", name.value.trim());
    return post("/api/ask", { name: name.value.trim() });
  };
  const named = field(t("ui.join.name"), name);
  return [
    isFirst && form(t("ui.first.title"), t("ui.first.help"), named, t("ui.first.ask"), "primary", ask),
    form(
      t("ui.join.code_title"),
      t("ui.join.code_help"),
      field(t("ui.join.code"), code),
      t("ui.join.enter"),
      isFirst ? "" : "primary",
      () => post("/api/join", { code: code.value.trim() }),
    ),
    !isFirst && form(t("ui.ask.title"), t("ui.ask.help"), named, t("ui.ask"), "", ask),
    live.state && h("a.button.quiet", { href: "#/" }, t("ui.join.watch")),
  ];
}

/** @param {HTMLElement} element */
export function mount(element) {
  if (live.me.joined) return mountSeats(element);
  const body = h(".stack");
  const draw = region(body);
  let [isWaiting, wouldBeFirst] = [false, false];
  fill(element, h(".stack.narrow", h("h1", t("ui.menu.join")), body));

  async function giveUp() {
    isWaiting = false;
    await remove(`/api/phones/${live.me.id}`);
    await refreshMe();
  }

  /** @param {number} face @param {string} kind The name of the texts that say what the phone is waiting for. */
  const waiting = (face, kind) =>
    h(
      ".card.stack.center.asking",
      { role: "status" },
      h("h2", t(kind ? `ui.first.${kind}` : "ui.ask.waiting")),
      dieFace(face),
      h("p", t(kind ? `ui.first.${kind}.help` : "ui.ask.face", { face })),
      button(t("ui.cancel"), giveUp),
    );

  /** The first host goes on to the guided set-up, and the table begins in their language. */
  function beginAsFirstHost() {
    wouldBeFirst = false;
    post("/api/settings", { language: language() });
    go("setup");
  }

  function update() {
    const { asking, joined, host, no_host_yet, first_in_line } = live.me;
    if (joined) return host && wouldBeFirst && beginAsFirstHost();
    if (isWaiting && !asking) toast(t("ui.ask.refused"), "bad");
    [isWaiting, wouldBeFirst] = [Boolean(asking), Boolean(asking) && no_host_yet];
    const press = live.state && isRunning(live.state) ? "hold" : "press";
    const kind = wouldBeFirst ? (first_in_line ? press : "behind") : "";
    return draw([asking, no_host_yet, kind], () => (asking ? waiting(asking, kind) : ways(no_host_yet)));
  }

  // A table that is closed to watchers sends no events to a phone that is only asking.
  const timer = setInterval(() => live.me.asking && refreshMe(), 1000);
  update();
  return together(onAny(["me", "state"], update), () => clearInterval(timer));
}
