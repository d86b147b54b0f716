// What must be seen on every page: a lost connection, a device in trouble, a phone that asks to join
// or to move a seat, who has come and gone, and a throw of the electronic die that did not count.

import { post, remove } from "./api.js";
import { button, iconButton, linkButton } from "./controls.js";
import { h, partOf, refill } from "./dom.js";
import { makeHost } from "./hosts.js";
import { icon } from "./icons.js";
import { live, on, onAny } from "./live.js";
import { prefs, setPref } from "./prefs.js";
import { holds } from "./seats.js";
import { language, say, t } from "./text.js";
import { announce, toast } from "./toast.js";

const dismissed = new Set();
/** @param {Health} fault */
const faultKey = (fault) => `${fault.part}:${fault.say?.key}`;

/** A notice that waits for an answer. @param {string} sentence @param {...Child} buttons */
const knock = (sentence, ...buttons) => h(".notice.row", h("p.grow.knock", sentence), h(".row.nowrap", buttons));

/** A phone or a screen asks a host to let it in. @param {Asker} asker */
function askerNotice({ id, name, face, role }) {
  const look = { kind: "primary", "data-key": `admit-${id}` };
  const agree =
    role === "host"
      ? button(t("page.host.make"), () => makeHost(id, t("page.host.phone_of", { name })), look)
      : button(t("ui.ask.admit"), () => post(`/api/phones/${id}/admit`), look);
  const refusal = role === "screen" ? t("ui.ask.refuse.screen") : t("ui.ask.refuse", { name });
  const refuse = iconButton("close", refusal, () => remove(`/api/phones/${id}/asking`));
  return knock(t(role === "guest" ? "ui.ask.knock" : `ui.ask.knock.${role}`, { name, face }), agree, refuse);
}

/** Someone asks to play on another phone. @param {Claim} claim */
function claimNotice(claim) {
  const { person, name } = claim;
  /** @param {boolean} agree */
  const answer = (agree) => () => post(`/api/people/${person}/claim`, { agree });
  if (holds(claim)) return knock(t("ui.claim.waiting", { name }), button(t("ui.cancel"), answer(false)));
  const agree = button(t("ui.claim.agree"), answer(true), { kind: "primary", "data-key": `claim-${person}` });
  return knock(t("ui.claim.asks", { name }), agree, iconButton("close", t("ui.claim.refuse", { name }), answer(false)));
}

/** Tells a host, once, that the sheets which they printed for a panel no longer fit it. */
function reprintNotice() {
  const dismiss = iconButton("close", t("ui.dismiss"), () => remove("/api/lights/reprint"));
  return knock(t("ui.reprint"), linkButton(t("page.print"), "boards", { kind: "primary" }), dismiss);
}

/** The claims that this phone has made, or may answer. @param {State} state */
function ownClaims({ claims, players, next_up }) {
  const here = [...players, ...next_up].filter(holds).map(({ person }) => person);
  return claims.filter((claim) => live.me.host || holds(claim) || here.includes(claim.person));
}

/** Shows each piece of news once. What happened before the page was opened is not news. */
function tellNews() {
  let heard = live.state?.news.map(({ id }) => id) ?? [];
  on("state", ({ news }) => {
    const fresh = news.filter(({ id }) => !heard.includes(id));
    heard = news.map(({ id }) => id);
    if (fresh.length) toast(fresh.slice(-3).map((item) => say(item.say)).join(" "));
  });
}

export function startNotices() {
  // A phone that is removed loads the page again, so it has to remember that it had joined.
  let wasRemoved = prefs.joined && !live.me.joined;
  setPref("joined", live.me.joined);
  on("me", ({ joined, asking }) => {
    if (joined) setPref("joined", true);
    if (joined || asking) wasRemoved = false;
  });
  tellNews();
  const element = partOf(document, "#notices");
  /** @type {string[]} */
  let told = [];

  /** @param {Health} fault */
  function faultNotice(fault) {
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
    const claims = live.state ? ownClaims(live.state) : [];
    const reprint = live.me.host && live.state?.table.reprint;
    const removal = wasRemoved && h(".notice", h("p", t("ui.join.removed")));
    document.body.classList.toggle("offline", !live.connected);
    element.setAttribute("aria-label", t("ui.notices"));
    refill(element, [live.connected, faults, asking, claims, wasRemoved, reprint, language()], () =>
      live.connected
        ? [removal, asking.map(askerNotice), claims.map(claimNotice), faults.map(faultNotice), reprint && reprintNotice()]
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
