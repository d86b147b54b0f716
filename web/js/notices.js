// What must be seen on every page: a lost connection, a device in trouble, a phone that asks to join,
// and a throw of the electronic die that did not count.

import { post, remove } from "./api.js";
import { button, iconButton } from "./controls.js";
import { h, partOf, region } from "./dom.js";
import { icon } from "./icons.js";
import { live, on, onAny } from "./live.js";
import { language, say, t } from "./text.js";
import { announce, toast } from "./toast.js";

const dismissed = new Set();
/** @param {Health} fault */
const faultKey = (fault) => `${fault.part}:${fault.say?.key}`;

/** @param {Asker} asker */
function knock({ id, name, face }) {
  return h(
    ".notice.row",
    h("p.grow.knock", t("ui.ask.knock", { name, face })),
    h(
      ".row.nowrap",
      button(t("ui.ask.admit"), () => post(`/api/phones/${id}/admit`), { kind: "primary", "data-key": `admit-${id}` }),
      iconButton("close", t("ui.ask.refuse", { name }), () => remove(`/api/phones/${id}`)),
    ),
  );
}

export function startNotices() {
  const element = partOf(document, "#notices");
  const update = region(element);
  /** @type {string[]} */
  let told = [];

  /** @param {Health} fault */
  function warning(fault) {
    const dismiss = () => {
      dismissed.add(faultKey(fault));
      draw();
    };
    return h(
      ".notice.small",
      icon("warning"),
      h("p.grow", say(fault.say) || fault.text),
      iconButton("close", t("ui.dismiss"), dismiss),
    );
  }

  function draw() {
    const failing = live.state?.health.filter((part) => !part.ok) ?? [];
    for (const key of dismissed) if (!failing.some((fault) => faultKey(fault) === key)) dismissed.delete(key);
    const faults = failing.filter((fault) => !dismissed.has(faultKey(fault)));
    const asking = (live.me.host && live.state?.asking) || [];
    document.body.classList.toggle("offline", !live.connected);
    element.setAttribute("aria-label", t("ui.notices"));
    update([live.connected, faults, asking, language()], () =>
      live.connected
        ? [asking.map(knock), faults.map(warning)]
        : h(".notice.bad", icon("warning"), h("p", t("ui.offline"))),
    );
    const sentences = [...element.querySelectorAll("p")].map((line) => line.textContent);
    sentences.filter((sentence) => !told.includes(sentence)).forEach(announce);
    told = sentences;
  }

  onAny(["state", "me", "connected"], draw);
  let ignored = live.cue?.ignored_throws ?? Infinity;
  on("cue", (cue) => {
    const count = cue?.ignored_throws ?? 0;
    if (count > ignored) toast(t("ui.ignored_throw"));
    ignored = count;
  });
  addEventListener("language", draw);
  draw();
}
