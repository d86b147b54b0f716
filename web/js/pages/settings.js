// `#/settings` has what a family changes on a game night. Printing and all the rest are one step further.

import { button, labelled, options, toggle } from "../controls.js";
import { fill, h, listen, refill, together } from "../dom.js";
import { live, watch } from "../live.js";
import { languages, phoneLanguage, phoneSounds } from "../menu.js";
import { prefs } from "../prefs.js";
import { say, t } from "../text.js";
import { download } from "./files.js";
import { card, frame, hostsOnly, lamp, pageLinks, patiently, progressLine, showProgress, success } from "./frame.js";
import { createPrinting } from "./printing.js";
import { percentSlider, tableSettings } from "./table-settings.js";
import { tableSound } from "./table-sound.js";

const PACES = ["slow", "normal", "quick"]; // The table also has "instant", which is for programs.
const OTHER_PAGES = { host: "people", lights: "bulb", boards: "flag", setup: "settings", doctor: "warning", backup: "download" };

/** @param {HTMLElement} element */
function thisPhone(element) {
  const draw = () => refill(element, [prefs.sound, prefs.speech], () => [phoneLanguage(), phoneSounds()]);
  draw();
  return listen(window, "prefs", draw);
}

/** @param {HTMLElement} element */
function theTable(element) {
  const [choices, { change, start }] = [h(".stack"), tableSettings(draw)];
  const brightness = percentSlider(t("page.settings.brightness"), { min: 1, step: 1 }, (value) => change({ brightness: value }));

  /** @param {TableState} table @param {number} refusals */
  function draw(table, refusals) {
    brightness.show(table.brightness);
    refill(choices, [table.pace, table.language, refusals], () => [
      options(t("page.pace"), labelled("page.pace", PACES), table.pace, (pace) => change({ pace })),
      options(t("page.settings.language"), languages(), table.language, (code) => change({ language: code })),
      h("p.muted.small", t("page.settings.language.help")),
    ]);
  }

  fill(element, brightness.element, choices);
  return start();
}

/** @param {HTMLElement} element */
function liveOdds(element) {
  const { change, start } = tableSettings(({ show_odds }, refusals) =>
    refill(element, [show_odds, refusals], () => toggle(t("page.settings.odds"), show_odds, (on) => change({ show_odds: on }), t("page.settings.odds.help"))),
  );
  return start();
}

/** The faults come first. @param {HTMLElement} element */
function devices(element) {
  const list = h("ul.list");
  /** @param {string} tone @param {string} picture @param {Child} sentence */
  const row = (tone, picture, sentence) => h("li.row.nowrap", lamp(picture, tone), h("p.grow", sentence));
  /** @param {Health} health */
  const part = ({ ok, say: phrase, text }) =>
    row(ok ? "good" : "bad", ok ? "check" : "warning", [!ok && h("b", t("page.settings.fault"), " "), say(phrase) || text]);
  fill(element, list);
  return watch("state", ({ health, table }) =>
    refill(list, [health, table.on_screen], () => [
      health.filter(({ ok }) => !ok).map(part),
      health.filter(({ ok }) => ok).map(part),
      table.on_screen && row("", "info", t("page.no_leds")),
    ]),
  );
}

/** The files that make a Raspberry Pi install or update the table by itself. */
function sdCard() {
  const progress = progressLine();
  const fetchFiles = () => download("/api/sd-card.zip", "companion-card.zip").then(() => success(t("page.sd_card.done")));
  const start = patiently(() => showProgress(progress, t("page.sd_card.working"), fetchFiles));
  const startButton = button(t("page.sd_card.download"), start, { icon: "download" });
  return card(t("page.sd_card"), h("p", t("page.sd_card.help")), h("div", h(".stack", startButton), progress));
}

/** @param {string[][]} pages */
const links = (pages) => h("nav.card", { "aria-label": t("page.settings.more") }, pageLinks(pages));

/** @param {HTMLElement} element @param {string} page */
export function mount(element, page) {
  const title = { print: t("page.print"), more: t("page.settings.all") }[page];
  const { body } = frame(element, title ?? t("ui.menu.settings"), title && "settings");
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
