// The frame of each page in this folder: its heading, cards and notices, and what it shows while it loads or when it fails.

import { ApiError } from "../api.js";
import { button, linkButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { lastScreen } from "../router.js";
import { t } from "../text.js";

export const spinner = () => h(".spinner", { role: "img", "aria-label": t("page.loading") });
/** @param {string} title @param {...Child} content */
export const card = (title, ...content) => h("section.card.stack", h("h2", title), content);

/** @param {string} picture @param {Child} words */
export const notice = (picture, words, tone = "") => h(".notice", { class: tone }, icon(picture), h(".grow", words));
/** @param {...Child} words */
export const warning = (...words) => notice("warning", words, "bad");
/** @param {Child} words */
export const success = (words) => notice("check", words, "good");
/** An icon in a circle. @param {string} picture */
export const lamp = (picture, tone = "") => h("span.lamp", { class: tone }, icon(picture));

/** @param {string} picture @param {Child} sentence @param {...Child} more */
export const empty = (picture, sentence, ...more) =>
  h(".stack.center.nothing", h("img", { src: `/api/pictures/${picture}.svg`, alt: "" }), h("p", sentence), more);

/**
 * Puts a heading and a way `back` in the page, and gives the heading and the body below it.
 * @param {HTMLElement} element
 * @param {string} title
 */
export function frame(element, title, back = lastScreen()) {
  const [heading, body] = [h("h1.grow", title), h(".stack")];
  const link = linkButton(null, back, { kind: "quiet icon-only", icon: "back", "aria-label": t("page.back"), title: t("page.back") });
  fill(element, h(".stack.page", h(".row.nowrap.page-head", link, heading), body));
  return { heading, body };
}

/** @param {string} sentence */
export const hostsOnly = (sentence) =>
  h(".stack.hosts-only", notice("key", `${sentence} ${t("page.hosts_only")}`), linkButton(t("page.be_host"), "host"));

/** What a guest sees of a page that is only for hosts. @param {HTMLElement} body */
export function lock(body, sentence = t("page.setup.locked")) {
  fill(body, h(".card", empty("star", null, hostsOnly(sentence))));
}

/** @param {string} path @param {Child} picture @param {string} title @param {...Child} more */
export const linkRow = (path, picture, title, ...more) =>
  h("a.link-row", { href: `#/${path}` }, picture, h(".grow.stack.tight", h("b", title), more), icon("next"));

/** @param {string[][]} pages The path, the icon and the title of each. */
export const pageLinks = (pages) => h("ul.list.links", pages.map(([path, picture, title]) => h("li", linkRow(path, lamp(picture), title))));

/** @param {ApiError} error @param {Listener} retry */
export function failure(error, retry) {
  const mayHelp = error.status !== 404 && error.status !== 400;
  const again = mayHelp && button(t("ui.try_again"), retry, { kind: "primary" });
  return h(".card.stack.center.failure", lamp("warning", "bad"), h("p", { role: "alert" }, error.message), again);
}

/**
 * Shows a spinner until `fetcher` answers, and then calls `draw`, or offers to try again. Gives a clean-up.
 * @template Fetched
 * @param {HTMLElement} element
 * @param {() => Promise<Fetched>} fetcher
 * @param {(answer: Fetched) => unknown} draw
 */
export function load(element, fetcher, draw) {
  /** @type {unknown} */
  let cleanup;
  let left = false;

  async function attempt() {
    fill(element, spinner());
    let answer;
    try {
      answer = await fetcher();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return fill(element, failure(error, attempt));
    }
    if (!left) cleanup = draw(answer);
  }

  attempt();
  return () => {
    left = true;
    if (typeof cleanup === "function") cleanup();
  };
}

/** The place under a button for `showProgress`. */
export const progressLine = () => h(".afterword", { role: "status" });

/**
 * Shows the `sentence` while some slow `work` is done, and then what that gives, or its error.
 * @param {HTMLElement} element @param {string} sentence @param {() => Promise<Child>} work
 */
export async function showProgress(element, sentence, work) {
  fill(element, notice("clock", sentence));
  fill(element, await work().catch((error) => warning(error.message)));
}

/**
 * A click handler that ignores further clicks until it is done, without losing the keyboard's focus.
 * @param {() => unknown} work
 * @returns {Listener}
 */
export const patiently = (work) => async ({ currentTarget: pressed }) => {
  if (pressed.hasAttribute("aria-disabled")) return;
  pressed.setAttribute("aria-disabled", true);
  try {
    await work();
  } finally {
    pressed.removeAttribute("aria-disabled");
  }
};

/** A game's or a board's name from the address, where it may be escaped. */
export function nameInAddress(part = "") {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
