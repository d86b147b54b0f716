// Words in this phone's language.
//
//   t("ui.roll"), t("event.won", { name })     a key of the catalogue; `count` chooses the plural
//   say(phrase)                                a phrase from the table
//   language()                                 its code, for Intl and for `?language=`
//   await setLanguage("es")                    keeps the choice, and the page is mounted again

import { setPref } from "./prefs.js";
import { safely } from "./safely.js";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** @type {Record<string, any>} */
let texts = {};
let code = "en";
/** Groups of texts that no game needs. They are left out until one of the other pages is opened. */
let without = "doctor,remark,sheet,spoken,trial,page.backup,page.doctor,page.editor,page.questions,page.setup,page.wifi";

export const language = () => code;
/** @param {string} key */
export const hasText = (key) => key in texts;
/** @param {Phrase | null} [phrase] */
export const say = (phrase) => (phrase ? t(phrase.key, phrase.values) : "");
/** @param {number} share */
export const percent = (share) => share.toLocaleString(code, { style: "percent" });

/** @param {any} value */
function word(value) {
  if (value?.key) return say(value);
  // A name written from right to left must not reorder the sentence round it.
  return RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : (value ?? "");
}

/**
 * In French, "de " and "Ana" make "d’Ana".
 * @param {string} before @param {string} value
 */
function joined(before, value) {
  const isElided = texts["language.elisions"].includes(before.trim().toLowerCase()) && /^[aeiou]/i.test(value.normalize("NFD"));
  return isElided ? `${before.slice(0, -2)}’${value}` : before + value;
}

/** @param {string} key @param {Record<string, unknown>} values @returns {string} */
function sentence(key, values) {
  let text = texts[key] ?? key;
  if (typeof text !== "string") text = texts["language.singular"].includes(values.count) ? text.one : text.other;
  /** @param {string} _ @param {string | undefined} before @param {string} name */
  const filled = (_, before = "", name) => joined(before, String(word(values[name])));
  return text.replace(/(\p{L}+ )?\{(\w+)\}/gu, filled);
}

/**
 * A text that cannot be put together shows as its key, so that whatever stands round it is still drawn.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export const t = (key, values = {}) => safely(() => sentence(key, values)) ?? key;

/** @param {string} wanted */
export async function loadLanguage(wanted, leftOut = without) {
  const response = await fetch(`/api/text/${wanted}?without=${leftOut}`);
  if (!response.ok) throw new Error(`There are no texts for "${wanted}".`);
  texts = await response.json();
  code = document.documentElement.lang = wanted;
  without = leftOut;
}

export const loadEveryText = () => without && loadLanguage(code, "");

/** @param {string} wanted */
export async function setLanguage(wanted) {
  await loadLanguage(wanted);
  setPref("language", wanted);
  dispatchEvent(new Event("language"));
}
