// How often each face came up, beside what a fair die would give.

import { dieFace } from "../die.js";
import { h } from "../dom.js";
import { language, t } from "../text.js";

/** @param {number[]} faces */
export function tally(faces) {
  const rolls = faces.reduce((sum, count) => sum + count);
  /** @param {number} count */
  const height = (count) => `${(100 * count) / Math.max(1, ...faces)}%`;
  /** @param {number} count @param {number} index */
  const column = (count, index) =>
    h(
      "li",
      h("span.sr-only", t("page.die.face", { face: index + 1, count })),
      h(".tally-bar", { "aria-hidden": true }, h("i", { style: { height: height(count) } }), h("hr", { style: { bottom: height(rolls / 6) } })),
      dieFace(index + 1),
      h("b", { "aria-hidden": true }, count.toLocaleString(language())),
    );
  const share = (rolls / 6).toLocaleString(language(), { maximumFractionDigits: rolls < 60 ? 1 : 0 });
  return [h("ul.tally", faces.map(column)), h("p.muted.small", t("page.die.expected", { count: rolls, share }))];
}
