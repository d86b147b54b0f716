// The way in: the table's code or asking to join, and then a name and a colour.

import { post, remove } from "../api.js";
import { button, field } from "../controls.js";
import { dieFace } from "../die.js";
import { fill, h, region, together } from "../dom.js";
import { live, refreshMe, watch } from "../live.js";
import { nameInput } from "../pickers.js";
import { prefs, setPref } from "../prefs.js";
import { t } from "../text.js";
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

function ways() {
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
  return [
    form(
      t("ui.join.code_title"),
      t("ui.join.code_help"),
      field(t("ui.join.code"), code),
      t("ui.join.enter"),
      "primary",
      () => post("/api/join", { code: code.value.trim() }),
    ),
    form(t("ui.ask.title"), t("ui.ask.help"), field(t("ui.join.name"), name), t("ui.ask"), "", ask),
    live.state && h("a.button.quiet", { href: "#/" }, t("ui.join.watch")),
  ];
}

/** @param {HTMLElement} element */
export function mount(element) {
  if (live.me.joined) return mountSeats(element);
  const body = h(".stack");
  const draw = region(body);
  let isWaiting = false;
  fill(element, h(".stack.narrow", h("h1", t("ui.menu.join")), body));

  async function giveUp() {
    isWaiting = false;
    await remove(`/api/phones/${live.me.id}`);
    await refreshMe();
  }

  /** @param {number} face */
  const waiting = (face) =>
    h(
      ".card.stack.center.asking",
      { role: "status" },
      h("h2", t("ui.ask.waiting")),
      dieFace(face),
      h("p", t("ui.ask.face", { face })),
      button(t("ui.cancel"), giveUp),
    );

  // A table that is closed to watchers sends no events to a phone that is only asking.
  const timer = setInterval(() => live.me.asking && refreshMe(), 1000);
  const stop = watch("me", ({ asking, joined }) => {
    if (joined) return;
    if (isWaiting && !asking) toast(t("ui.ask.refused"), "bad");
    isWaiting = Boolean(asking);
    draw(asking, () => (asking ? waiting(asking) : ways()));
  });
  return together(stop, () => clearInterval(timer));
}
