// The table's own speaker, for a host: its voice, its volume, whether it speaks, and a test sound.

import { button, toggle } from "../controls.js";
import { fill, h, refill, together } from "../dom.js";
import { act } from "../live.js";
import { t } from "../text.js";
import { naturalVoice } from "./natural-voice.js";
import { percentSlider, tableSettings } from "./table-settings.js";

const playTest = () => act("/api/sound/test", {});

/**
 * All of it, as the guided set-up shows it. `everyday` leaves out what is needed only once.
 * @param {HTMLElement} element
 */
export function tableSound(element, { everyday = false, removable = false } = {}) {
  const { change, start } = tableSettings(draw);
  const volume = percentSlider(t("page.settings.volume"), { min: 0, step: 5 }, (value) => change({ volume: value }).then(playTest));
  const [voice, level, switches] = [h(".stack"), h(".stack"), h(".stack")];

  /** @param {TableState} table @param {number} refusals */
  function draw({ speaker, speech, has_jack, headphone_jack, ...table }, refusals) {
    volume.show(table.volume);
    refill(level, speaker, () => (speaker ? volume.element : h("p.muted.small", t("page.settings.no_speaker"))));
    refill(switches, [speaker, speech, has_jack, headphone_jack, refusals], () => [
      speaker && toggle(t("page.settings.speech"), speech, (on) => change({ speech: on }), t("page.settings.speech.help")),
      speaker && !everyday && button(t("page.settings.sound.test"), playTest, { icon: "sound" }),
      has_jack && !(everyday && speaker) && toggle(t("page.settings.jack"), headphone_jack, (on) => change({ headphone_jack: on }), t("page.settings.jack.help")),
    ]);
  }

  fill(element, voice, level, switches);
  return together(naturalVoice(voice, { quiet: everyday, removable }), start());
}
