// The table's own speaker, for a host: its volume, whether it speaks, and a test sound.

import { button, field, toggle } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { act } from "../live.js";
import { t } from "../text.js";
import { percent } from "./frame.js";

const playTest = () => act("/api/sound/test", {});

/** @param {(values: Partial<TableState>) => Promise<void>} change Sends settings, and ends when the table has answered. */
export function createTableSound(change) {
  const [level, switches, socket] = [h("span.muted", { "aria-hidden": true }), h(".stack"), h(".stack")];
  const [updateSwitches, updateSocket] = [region(switches), region(socket)];
  const showLevel = () => fill(level, percent(slider.valueAsNumber / 100));
  const setVolume = () => change({ volume: slider.valueAsNumber }).then(playTest);
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: 100, step: 5, oninput: showLevel, onchange: setVolume });
  const controls = h(".stack", field(h("span.row.spread", t("page.settings.volume"), level), slider), switches);
  const element = h(".stack");
  const update = region(element);

  /** @param {TableState} table @param {number} refusals A refused change springs back. */
  function draw(table, refusals) {
    if (!slider.matches(":active")) slider.value = String(table.volume);
    showLevel();
    updateSwitches([table.speech, refusals], () => [
      toggle(t("page.settings.speech"), table.speech, (on) => change({ speech: on }), t("page.settings.speech.help")),
      button(t("page.settings.sound.test"), playTest, { icon: "sound" }),
    ]);
    updateSocket([table.headphone_jack, refusals], () =>
      toggle(t("page.settings.jack"), table.headphone_jack, (on) => change({ headphone_jack: on }), t("page.settings.jack.help")),
    );
    update([table.speaker, table.has_jack], () => [
      h("h3", t("page.settings.sound")),
      table.speaker ? controls : h("p.muted.small", t("page.settings.no_speaker")),
      table.has_jack && socket,
    ]);
  }

  return { element, draw };
}
