// This phone's choices, the table's, the state of each device, and the sheets to print.

import { complain } from "../api.js";
import { field, options, toggle } from "../controls.js";
import { fill, h, region, together } from "../dom.js";
import { readsAloud } from "../game/sound.js";
import { icon } from "../icons.js";
import { act, live, watch } from "../live.js";
import { prefs, setPref } from "../prefs.js";
import { language, say, setLanguage, t } from "../text.js";
import { card, frame, hostsOnly, linkRow, percent } from "./frame.js";
import { createPrinting } from "./printing.js";
import { sdCard } from "./sd-card.js";
import { createTableSound } from "./table-sound.js";

const OTHER_PAGES = { history: "trophy", host: "people", lights: "bulb", boards: "flag", setup: "settings", doctor: "warning", backup: "download" };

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

/**
 * Keeps `draw` up to date with the table's settings, and gives the way to change them.
 * Changes go one after another, so that the last one stands. A refused one springs back.
 * @param {(table: TableState, refusals: number) => unknown} draw
 */
function tableSettings(draw) {
  let [refusals, sending, unanswered] = [0, Promise.resolve(), 0];
  /** @param {State} state */
  const redraw = ({ table }) => unanswered === 0 && draw(table, refusals);

  /** @param {Partial<TableState>} values */
  function change(values) {
    unanswered += 1;
    sending = sending.then(async () => {
      const state = await act("/api/settings", values);
      unanswered -= 1;
      refusals += state ? 0 : 1;
      redraw(state ?? live.state);
    });
    return sending;
  }

  return { change, start: () => watch("state", redraw) };
}

/** The table's sound by itself, for the guided set-up. @param {HTMLElement} element */
export function tableSound(element) {
  const { change, start } = tableSettings((table, refusals) => sound.draw(table, refusals));
  const sound = createTableSound(change);
  fill(element, sound.element);
  return start();
}

/** @param {HTMLElement} element */
function theTable(element) {
  if (!live.me.host) {
    fill(element, hostsOnly(t("page.settings.locked")));
    return null;
  }
  const [choices, { change, start }] = [h(".stack"), tableSettings(draw)];
  const [update, sound] = [region(choices), createTableSound(change)];
  const level = h("span.muted", { "aria-hidden": true });
  const showLevel = () => fill(level, percent(slider.valueAsNumber / 100));
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 1, max: 100, oninput: showLevel, onchange: () => change({ brightness: slider.valueAsNumber }) });

  /** @param {TableState} table @param {number} refusals */
  function draw(table, refusals) {
    if (!slider.matches(":active")) slider.value = String(table.brightness);
    showLevel();
    sound.draw(table, refusals);
    const paces = live.catalog.paces.map((pace) => ({ value: pace, label: t(`page.pace.${pace}`) }));
    update([table.pace, table.show_odds, table.language, refusals], () => [
      h(".even", options(t("page.pace"), paces, table.pace, (pace) => change({ pace }))),
      toggle(t("page.settings.odds"), table.show_odds, (on) => change({ show_odds: on }), t("page.settings.odds.help")),
      options(t("page.settings.language"), languages(), table.language, (code) => change({ language: code })),
      h("p.muted.small", t("page.settings.language.help")),
    ]);
  }

  fill(element, field(h("span.row.spread", t("page.settings.brightness"), level), slider), choices, sound.element);
  return start();
}

/** @param {HTMLElement} element */
function devices(element) {
  const update = region(element);
  /** @param {string} tone @param {string} picture @param {Child} sentence */
  const row = (tone, picture, sentence) => h("li.row.nowrap", h("span.lamp", { class: tone }, icon(picture)), h("p.grow", sentence));
  /** @param {Health} health */
  const part = ({ ok, say: phrase, text }) =>
    row(ok ? "good" : "bad", ok ? "check" : "warning", [!ok && h("b", t("page.settings.fault"), " "), say(phrase) || text]);
  return watch("state", ({ health, table }) =>
    update([health, table.on_screen], () => [
      health.filter(({ ok }) => !ok).map(part),
      health.filter(({ ok }) => ok).map(part),
      table.on_screen && row("", "info", t("page.no_leds")),
    ]),
  );
}

/** @param {HTMLElement} element */
export async function mount(element) {
  const { body } = await frame(element, t("ui.menu.settings"));
  const [phone, table, health, sheets] = [h(".stack"), h(".stack"), h("ul.list"), h(".stack")];
  /** @param {string[]} page */
  const link = ([name, picture]) => h("li", linkRow(name, h("span.lamp", icon(picture)), t(`ui.menu.${name}`)));
  fill(
    body,
    card(t("page.this_phone"), phone),
    card(t("page.settings.table"), table),
    card(t("page.settings.devices"), health),
    card(t("page.print"), sheets),
    live.me.host && sdCard(),
    h("nav.card", { "aria-label": t("page.settings.more") }, h("ul.list.links", Object.entries(OTHER_PAGES).map(link))),
  );
  return together(thisPhone(phone), theTable(table), devices(health), createPrinting(sheets));
}
