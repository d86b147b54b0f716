// One thing that the doctor or a test has found, with its fix.

import { h } from "../dom.js";
import { say, t } from "../text.js";
import { lamp } from "./frame.js";

/**
 * Words that have no translation are marked as English, so that a screen reader says them properly.
 * @param {Phrase | null} phrase
 * @param {string} english
 */
const words = (phrase, english) => (phrase ? say(phrase) : h("span", { lang: "en" }, english));

/** @param {Finding} finding */
export function findingRow({ ok, note, part, text, fix, say: phrases }) {
  const [tone, picture] = note ? ["", "info"] : ok ? ["good", "check"] : ["bad", "warning"];
  return h(
    "li.row.nowrap.finding",
    lamp(picture, tone),
    h(
      ".grow.stack.tight",
      h("b", !ok && h("span.sr-only", t("page.settings.fault"), " "), words(phrases.part, part)),
      h("p", words(phrases.text, text)),
      fix && h("p.fix", h("b", t("page.doctor.fix")), " ", words(phrases.fix, fix)),
    ),
  );
}
