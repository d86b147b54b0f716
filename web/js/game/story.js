// What just happened and why, and under it the turn before, for whoever looked away.

import { h, refill } from "../dom.js";
import { say, t } from "../text.js";

const MOST_SENTENCES = 5;

export function createStory() {
  const element = h("section.story", { "aria-label": t("ui.story") });
  let change = NaN;
  /** @type {string[]} */
  let earlier = [];
  /** @type {string[]} */
  let lines = [];

  /** @param {View} view */
  function update({ state, told }) {
    const { id, kind, say: notice } = state.last;
    const isChosenMove = kind === "step" && state.last.beats[0].kind !== "rolled";
    if (id !== change) earlier = kind === "step" ? lines : [];
    change = id;
    lines = notice ? [say(notice)] : told.map((beat) => say(beat.say));
    if (state.forced && !notice && told.length > 0) lines.splice(1, 0, say(state.forced));
    // A chosen move carries on from its roll.
    if (isChosenMove && earlier.length === 1) lines = [...earlier, ...lines];
    const before = isChosenMove || lines.length + earlier.length > MOST_SENTENCES ? [] : earlier;
    const opening = !lines.length && !state.roll && t("ui.story.opening");
    refill(element, [lines, before, opening], () => [
      h("p.now", opening || lines.join(" ")),
      before.length > 0 && h("p.muted.small", before.join(" ")),
    ]);
  }

  return { element, update };
}
