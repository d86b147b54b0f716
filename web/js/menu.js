// The buttons at the top of every page, and the menu with this phone's own choices.

import { complain } from "./api.js";
import { iconButton, linkButton, openDialog, options, toggle } from "./controls.js";
import { h, partOf, refill } from "./dom.js";
import { readsAloud } from "./game/sound.js";
import { live } from "./live.js";
import { prefs, setPref } from "./prefs.js";
import { language, setLanguage, t } from "./text.js";

/** The path, the icon and the name of each page that this phone is offered. */
function destinations() {
  const { joined, host } = live.me;
  const forHosts = [
    ["host", "people", "host"],
    ["lights", "bulb", "lights"],
    ["boards", "flag", "boards"],
    ["setup", "check", "setup"],
  ];
  const pages = [
    ["play", "die", "game"],
    joined ? ["new", "plus", "new"] : ["join", "key", "join"],
    ["history", "trophy", "history"],
    ["settings", "settings", "settings"],
    ["table", "board", "table"],
    ["tv", "tv", "tv"],
  ];
  if (host) pages.push(...forHosts);
  else if (joined) pages.push(["host", "key", "be_host"]);
  if (joined) pages.push(["join", "phone", "seat"]);
  return pages;
}

export const languages = () => live.catalog.languages.map(({ code, name }) => ({ value: code, label: h("span", { lang: code }, name) }));

export const phoneLanguage = () => options(t("ui.language"), languages(), language(), (code) => setLanguage(code).catch(complain));

export const phoneSounds = () => [
  toggle(t("ui.sounds"), prefs.sound, (on) => setPref("sound", on)),
  "speechSynthesis" in window && toggle(t("ui.speech"), readsAloud(), (on) => setPref("speech", on)),
];

function openMenu() {
  /** @param {string[]} destination */
  const link = ([path, picture, name]) => linkButton(t(`ui.menu.${name}`), path, { icon: picture, onclick: () => dialog.close() });
  const dialog = openDialog(t("ui.menu"), live.state && h("nav.menu", destinations().map(link)), phoneSounds(), live.catalog && phoneLanguage());
}

export function startMenu() {
  const draw = () => {
    const audible = prefs.sound || readsAloud();
    const flip = () => {
      setPref("sound", !audible);
      setPref("speech", audible ? false : null);
    };
    refill(partOf(document, "#tools"), [audible, language()], () => [
      iconButton(audible ? "sound" : "muted", t(audible ? "ui.mute" : "ui.unmute"), flip, { "data-key": "sound" }),
      iconButton("menu", t("ui.menu"), openMenu, { "data-key": "menu" }),
    ]);
  };
  addEventListener("prefs", draw);
  draw();
}
