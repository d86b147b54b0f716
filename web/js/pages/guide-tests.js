// The tests of `companion doctor --test`, on a phone. The page asks the questions, and the table gives the verdicts.

import { get, poll, post, request } from "../api.js";
import { button, linkButton } from "../controls.js";
import { dieFace } from "../die.js";
import { fill, h } from "../dom.js";
import { go } from "../router.js";
import { say, t } from "../text.js";
import { findingRow } from "./findings.js";
import { card, load, patiently, spinner, success } from "./frame.js";
import { askAboutWiring } from "./grid.js";
import { createProbe } from "./probe.js";

const COLORS = ["red", "green", "blue"];
const LAMP = "button_light";
const LOOK_MS = 300;

/**
 * Replaces one question with the next, and takes a screen reader along.
 * @param {HTMLElement} element
 * @param {string} title
 * @param {...Child} content
 */
function present(element, title, ...content) {
  const hadFocus = element.contains(document.activeElement);
  const heading = h("h2", { tabindex: -1 }, title);
  fill(element, h("section.card.stack", heading, content));
  if (hadFocus) heading.focus();
}

const endTrial = () => request("POST", "/api/setup/trial", { part: null }).catch(() => {});

/**
 * Asks the table until it has heard something or given up, or the question is no longer wanted.
 * @param {() => boolean} isWanted
 */
const awaitVerdict = (isWanted) => poll(() => get("/api/setup/trial"), { pause: LOOK_MS, isWanted, isFinal: ({ finding, face }) => finding || face });

/** The end of a test. @param {HTMLElement} element @param {string} title @param {Finding | null | undefined} finding @param {() => unknown} again */
function presentResult(element, title, finding, again) {
  present(element, title, finding && h("ul.list", findingRow(finding)), button(t("page.setup.test_again"), patiently(again), { icon: "rematch" }));
}

/** @type {GuideScreen} */
export function testColors(element) {
  const probe = createProbe();

  /** The first call, with no answers, finds lights that are not there at all. @param {string[]} seen */
  async function judge(seen) {
    const verdict = await post("/api/setup/colors", { seen });
    if (!element.isConnected) return;
    if (!verdict) return seen.length === 0 && conclude(null);
    if (verdict.mended) return ask([], say(verdict.finding.say.text));
    return verdict.finding ? conclude(verdict.finding) : ask(seen);
  }

  /** @param {string[]} seen @param {string} [news] */
  function ask(seen, news) {
    /** @param {string} look @param {Child} label @param {string} [kind] */
    const answer = (look, label, kind) => button(label, patiently(() => judge([...seen, look])), { kind });
    /** @param {string} color */
    const swatch = (color) => answer(color, [h("i.swatch", { class: color }), t(`page.setup.look.${color}`)], "answer");
    const looks = [h(".trio", COLORS.map(swatch)), h(".actions", ["dark", "white", "mixed"].map((look) => answer(look, t(`page.setup.look.${look}`))))];
    const reach = h(".actions", ["yes", "no"].map((look) => answer(look, t(`page.setup.look.${look}`))));
    present(element, t(`page.setup.colors.${seen.length + 1}`), news && success(news), seen.length < 2 ? looks : reach);
    probe.show({ color: COLORS[seen.length] });
  }

  /** @param {Finding | null} finding */
  function conclude(finding) {
    probe.show({});
    presentResult(element, t("page.setup.colors"), finding, () => judge([]));
  }

  judge([]);
  return probe.stop;
}

/** @type {GuideScreen} */
export function testWiring(element) {
  const [questions, track] = [h(".stack"), linkButton(t("page.setup.track"), "lights", { kind: "quiet" })];
  fill(element, questions, track);
  return load(questions, () => get("/api/lights"), ({ grid }) => askAboutWiring(questions, grid, () => go("setup/buttons")));
}

/** @type {GuideScreen} */
export function testButtons(element, { buttons, lamp }) {
  const parts = [...buttons.map(({ part }) => part), ...(lamp ? [LAMP] : [])];
  if (parts.length === 0) return void fill(element, card(t("page.setup.buttons"), h("p", t("page.setup.no_buttons"))));
  /** Counts the questions, so that an answer to one that was skipped or left is dropped. */
  let asked = 0;

  /** @param {number} index @param {Finding[]} found @returns {Promise<unknown>} */
  async function ask(index, found) {
    const [mine, part, soFar] = [++asked, parts[index], found.length > 0 && h("ul.list", { "aria-live": "polite" }, found.map(findingRow))];
    /** @param {Tried | null} [verdict] */
    const next = (verdict) => mine === asked && ask(index + 1, verdict?.finding ? [...found, verdict.finding] : found);
    if (!part) {
      setTimeout(() => mine === asked && endTrial(), 1000); // A second press for luck must not start a game.
      return present(element, t("page.setup.buttons"), soFar, button(t("page.setup.test_again"), () => ask(0, []), { icon: "rematch" }));
    }
    const verdict = await post("/api/setup/trial", { part });
    if (!verdict || verdict.finding || mine !== asked) return next(verdict);
    if (part === LAMP) {
      /** @param {string} seen */
      const answer = (seen) => button(t(`page.setup.lamp.${seen}`), patiently(async () => next(await post("/api/setup/lamp", { seen }))));
      return present(element, t("page.setup.lamp"), h(".actions", ["blinks", "dark", "lit"].map(answer)), soFar);
    }
    const skip = button(t("page.setup.skip_button"), () => next());
    present(element, t("page.setup.press", { button: buttons[index].name }), h("p.muted", t("page.setup.press.help")), spinner(), skip, soFar);
    return next(await awaitVerdict(() => mine === asked));
  }

  ask(0, []);
  return () => {
    asked += 1;
    endTrial();
  };
}

/** @type {GuideScreen} */
export function testDie(element, { throws }) {
  /** @param {number[]} faces Those that the table has read rightly so far. @returns {Promise<unknown>} */
  async function ask(faces) {
    let verdict = await post("/api/setup/trial", { part: "die" });
    if (verdict && !verdict.finding && element.isConnected) {
      present(element, t("page.setup.throw"), h("p.muted", t("page.setup.throw.help")), spinner());
      verdict = await awaitVerdict(() => element.isConnected);
    }
    if (!element.isConnected) return;
    if (!verdict?.face) return conclude(verdict);
    const read = [...faces, verdict.face];
    /** @param {boolean} right */
    const judge = async (right) => (right && read.length < throws ? ask(read) : conclude(await post("/api/setup/die", { faces: read, right })));
    const answers = [button(t("page.setup.face.yes"), patiently(() => judge(true))), button(t("page.setup.look.no"), patiently(() => judge(false)))];
    return present(element, t("page.setup.face", { face: verdict.face }), h(".thrown", dieFace(verdict.face)), h(".actions", answers));
  }

  /** @param {Tried | null} verdict */
  function conclude(verdict) {
    endTrial();
    presentResult(element, t("doctor.part.die"), verdict?.finding, () => ask([]));
  }

  ask([]);
  return endTrial;
}
