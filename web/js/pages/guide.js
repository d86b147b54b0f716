// The guided set-up. `#/setup/NAME` is one of its screens. Every choice is kept as it is made, so a host may stop anywhere.

import { complain, get } from "../api.js";
import { linkButton, options } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { act, live, watch } from "../live.js";
import { languages } from "../menu.js";
import { go } from "../router.js";
import { setLanguage, t } from "../text.js";
import { card, empty, frame, load, lock, notice, pageLinks } from "./frame.js";
import { chooseLights } from "./guide-lights.js";
import { testButtons, testColors, testDie, testWiring } from "./guide-tests.js";
import { joinWifi } from "./guide-wifi.js";
import { createPrinting } from "./printing.js";
import { tableSound } from "./table-sound.js";

/** @type {GuideScreen} */
function chooseLanguage(element) {
  /** @param {string} code */
  const choose = async (code) => (await act("/api/settings", { language: code })) && setLanguage(code).catch(complain);
  const choices = h(".upright");
  fill(element, card(t("page.setup.language"), h("p", t("page.setup.welcome")), choices));
  return watch("state", ({ table }) => refill(choices, table.language, () => options(t("page.setup.language.help"), languages(), table.language, choose)));
}

/** @param {Build} build */
const stillToFetch = ({ packages_due }) => packages_due && notice("warning", t("page.setup.packages_due"));

/** @type {GuideScreen} */
function trySound(element, build) {
  const controls = h(".stack");
  fill(element, card(t("page.setup.sound"), h("p", t("page.setup.sound.help")), stillToFetch(build), controls));
  return tableSound(controls);
}

/** @type {GuideScreen} */
function print(element, build) {
  const [sheets, advice] = [h(".stack"), h(".stack")];
  fill(element, card(t("page.setup.print"), h("p", t("page.setup.print.help")), stillToFetch(build), sheets, advice));
  get("/api/setup/wifi").then(({ can_join }) => can_join && fill(advice, notice("info", t("page.setup.print.card_later"))), complain);
  return createPrinting(sheets, { building: true });
}

/** @type {GuideScreen} */
function finish(element) {
  const links = pageLinks([["doctor", "warning", t("ui.menu.doctor")], ["backup", "download", t("ui.menu.backup")]]);
  const play = linkButton(t("page.setup.play"), "join", { kind: "primary big", icon: "play" });
  fill(element, card(t("page.setup.done"), empty("dice", t("page.setup.done.help"), play), links));
}

const hasLights = () => !live.state.table.on_screen;

const STEPS = ["language", "lights", "tests", "sound", "print", "wifi"];
/** @type {{ name: string, step?: string, show: GuideScreen, needs?: (build: Build) => unknown }[]} */
const SCREENS = [
  { name: "language", step: "language", show: chooseLanguage },
  { name: "lights", step: "lights", show: chooseLights },
  { name: "colors", step: "tests", show: testColors, needs: hasLights },
  { name: "wiring", step: "tests", show: testWiring, needs: hasLights },
  { name: "buttons", step: "tests", show: testButtons },
  { name: "die", step: "tests", show: testDie, needs: ({ throws }) => throws },
  { name: "sound", step: "sound", show: trySound },
  { name: "print", step: "print", show: print },
  { name: "wifi", step: "wifi", show: joinWifi },
  { name: "done", show: finish },
];

/** @param {string | undefined} current */
function stepLinks(current) {
  /** @param {string} step @param {number} index */
  function link(step, index) {
    const href = `#/setup/${SCREENS.find((screen) => screen.step === step)?.name}`;
    const label = `${index + 1}. ${t(`page.setup.step.${step}`)}`;
    return h("li", h("a.button", { href, "aria-label": label, title: label, "aria-current": step === current ? "step" : null }, index + 1));
  }
  return h("nav", { "aria-label": t("page.setup.steps") }, h("ol.steps", STEPS.map(link)));
}

/** @param {HTMLElement} body @param {string} name @param {Build} build */
function showScreen(body, name, build) {
  /** @param {(typeof SCREENS)[number]} screen */
  const applies = ({ needs }) => !needs || needs(build);
  const asked = Math.max(0, SCREENS.findIndex((screen) => screen.name === name));
  const index = asked + SCREENS.slice(asked).findIndex(applies);
  const [before, after] = [SCREENS.slice(0, index).filter(applies).pop(), SCREENS[index + 1]];
  const content = h(".stack");
  let isReady = async () => true;
  /** @param {Event} event */
  async function next(event) {
    event.preventDefault();
    if ((await isReady()) && content.isConnected) go(`setup/${after.name}`);
  }

  fill(
    body,
    stepLinks(SCREENS[index].step),
    content,
    h(
      ".actions",
      before && linkButton(t("page.back"), `setup/${before.name}`, { icon: "back" }),
      after && h("a.button.primary", { href: `#/setup/${after.name}`, onclick: next }, t("page.setup.next"), icon("next")),
    ),
  );
  return SCREENS[index].show(content, build, (check) => (isReady = check));
}

/** @param {HTMLElement} element @param {string} name */
export function mount(element, name) {
  const { body } = frame(element, t("ui.menu.setup"));
  if (!live.me.host) return lock(body);
  return load(body, () => get("/api/setup"), (build) => showScreen(body, name, build));
}
