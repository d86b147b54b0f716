// The buttons at the top of every page, and the menu with this phone's own choices.

import { complain } from "./api.js";
import { iconButton, openDialog, options, toggle } from "./controls.js";
import { h, partOf, region } from "./dom.js";
import { readsAloud } from "./game/sound.js";
import { icon } from "./icons.js";
import { live } from "./live.js";
import { prefs, setPref } from "./prefs.js";
import { language, setLanguage, t } from "./text.js";

function destinations() {
  const { joined, host } = live.me;
  return [
    ["play", "die", "game"],
    joined ? ["new", "plus", "new"] : ["join", "key", "join"],
    ["history", "trophy", "history"],
    ["settings", "settings", "settings"],
    ["table", "board", "table"],
    ["tv", "tv", "tv"],
    ...(host
      ? [
          ["host", "people", "host"],
          ["lights", "bulb", "lights"],
          ["boards", "flag", "boards"],
          ["setup", "check", "setup"],
        ]
      : []),
    ...(joined && !host ? [["host", "key", "be_host"]] : []),
    ...(joined ? [["join", "phone", "seat"]] : []),
  ];
}

function openMenu() {
  /** @param {string[]} destination */
  const link = ([path, picture, name]) =>
    h("a.button", { href: `#/${path}`, onclick: () => dialog.close() }, icon(picture), t(`ui.menu.${name}`));
  const languages = live.catalog?.languages.map(({ code, name }) => ({
    value: code,
    label: h("span", { lang: code }, name),
  }));
  const dialog = openDialog(
    t("ui.menu"),
    live.state && h("nav.menu", destinations().map(link)),
    toggle(t("ui.sounds"), prefs.sound, (on) => setPref("sound", on)),
    "speechSynthesis" in window && toggle(t("ui.speech"), readsAloud(), (on) => setPref("speech", on)),
    languages && options(t("ui.language"), languages, language(), (code) => setLanguage(code).catch(complain)),
  );
}

export function startMenu() {
  const update = region(partOf(document, "#tools"));
  const draw = () => {
    const audible = prefs.sound || readsAloud();
    const flip = () => {
      setPref("sound", !audible);
      setPref("speech", audible ? false : null);
    };
    update([audible, language()], () => [
      iconButton(audible ? "sound" : "muted", t(audible ? "ui.mute" : "ui.unmute"), flip, { "data-key": "sound" }),
      iconButton("menu", t("ui.menu"), openMenu, { "data-key": "menu" }),
    ]);
  };
  addEventListener("prefs", draw);
  draw();
}
