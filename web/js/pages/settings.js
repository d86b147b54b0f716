// `#/settings` has what a family changes on a game night. Printing and all the rest are one step further.

import { complain } from "../api.js";
import { options, toggle } from "../controls.js";
import { fill, h, region, together } from "../dom.js";
import { readsAloud } from "../game/sound.js";
import { icon } from "../icons.js";
import { live, watch } from "../live.js";
import { prefs, setPref } from "../prefs.js";
import { language, say, setLanguage, t } from "../text.js";
import { card, frame, hostsOnly, linkRow } from "./frame.js";
import { createPrinting } from "./printing.js";
import { sdCard } from "./sd-card.js";
import { percentSlider, tableSettings } from "./table-settings.js";
import { tableSound } from "./table-sound.js";

const PACES = ["slow", "normal", "quick"]; // The table also has "instant", which is for programs.
const OTHER_PAGES = { host: "people", lights: "bulb", boards: "flag", setup: "settings", doctor: "warning", backup: "download" };

export const languages = () => live.catalog.languages.map(({ code, name }) => ({ value: code, label: h("span", { lang: code }, name) }));

/** @param {HTMLElement} element */
function thisPhone(element) {
  const update = region(element);
  const draw = () =>
    update([prefs.sound, prefs.speech], () => [
      options(t("ui.language"), languages(), language(), (code) => setLanguage(code).catch(complain)),
      toggle(t("ui.sounds"), prefs.sound, (on) => setPref("sound", on)),
      "speechSynthesis" in window && toggle(t("ui.speech"), readsAloud(), (on) => setPref("speech", on)),
    ]);
  draw();
  addEventListener("prefs", draw);
  return () => removeEventListener("prefs", draw);
}

/** @param {HTMLElement} element */
function theTable(element) {
  const [choices, { change, start }] = [h(".stack"), tableSettings(draw)];
  const update = region(choices);
  const brightness = percentSlider(t("page.settings.brightness"), { min: 1, step: 1 }, (value) => change({ brightness: value }));

  /** @param {TableState} table @param {number} refusals */
  function draw(table, refusals) {
    brightness.show(table.brightness);
    const paces = PACES.map((pace) => ({ value: pace, label: t(`page.pace.${pace}`) }));
    update([table.pace, table.language, refusals], () => [
      options(t("page.pace"), paces, table.pace, (pace) => change({ pace })),
      options(t("page.settings.language"), languages(), table.language, (code) => change({ language: code })),
      h("p.muted.small", t("page.settings.language.help")),
    ]);
  }

  fill(element, brightness.element, choices);
  return start();
}

/** @param {HTMLElement} element */
function liveOdds(element) {
  const update = region(element);
  const { change, start } = tableSettings(({ show_odds }, refusals) =>
    update([show_odds, refusals], () => toggle(t("page.settings.odds"), show_odds, (on) => change({ show_odds: on }), t("page.settings.odds.help"))),
  );
  return start();
}

/** The faults come first. @param {HTMLElement} element */
function devices(element) {
  const list = h("ul.list");
  const update = region(list);
  /** @param {string} tone @param {string} picture @param {Child} sentence */
  const row = (tone, picture, sentence) => h("li.row.nowrap", h("span.lamp", { class: tone }, icon(picture)), h("p.grow", sentence));
  /** @param {Health} health */
  const part = ({ ok, say: phrase, text }) =>
    row(ok ? "good" : "bad", ok ? "check" : "warning", [!ok && h("b", t("page.settings.fault"), " "), say(phrase) || text]);
  fill(element, list);
  return watch("state", ({ health, table }) =>
    update([health, table.on_screen], () => [
      health.filter(({ ok }) => !ok).map(part),
      health.filter(({ ok }) => ok).map(part),
      table.on_screen && row("", "info", t("page.no_leds")),
    ]),
  );
}

/** @param {string[][]} pages The path, the icon and the title of each. */
function links(pages) {
  const rows = pages.map(([path, picture, title]) => h("li", linkRow(path, h("span.lamp", icon(picture)), title)));
  return h("nav.card", { "aria-label": t("page.settings.more") }, h("ul.list.links", rows));
}

/** @param {HTMLElement} element @param {string} page */
export async function mount(element, page) {
  const title = { print: t("page.print"), more: t("page.settings.all") }[page];
  const { body } = await frame(element, title ?? t("ui.menu.settings"), title && "settings");
  /** @type {Cleanup[]} */
  const cleanups = [];
  /** @param {string | null} heading @param {(content: HTMLElement) => Cleanup} show */
  function section(heading, show) {
    const content = h(".stack");
    cleanups.push(show(content));
    return heading ? card(heading, content) : h("section.card", content);
  }

  const { host } = live.me;
  if (page === "print") fill(body, section(null, createPrinting));
  else if (page === "more")
    fill(
      body,
      host && [
        section(t("page.this_phone"), thisPhone),
        section(t("page.settings.table"), liveOdds),
        section(t("page.settings.sound"), (content) => tableSound(content, { removable: true })),
        sdCard(),
      ],
      links(Object.entries(OTHER_PAGES).map(([path, picture]) => [path, picture, t(`ui.menu.${path}`)])),
    );
  else
    fill(
      body,
      host
        ? [section(t("page.settings.table"), theTable), section(t("page.settings.sound"), (content) => tableSound(content, { everyday: true }))]
        : [section(t("page.this_phone"), thisPhone), card(t("page.settings.table"), hostsOnly(t("page.settings.locked")))],
      section(t("page.settings.devices"), devices),
      links([
        ["settings/print", "board", t("page.print")],
        ["settings/more", "settings", t("page.settings.all")],
      ]),
    );
  return together(...cleanups);
}
