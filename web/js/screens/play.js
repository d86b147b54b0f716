// The game on a phone.

import { h, region } from "../dom.js";
import { mountGame } from "../game/game.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { holds, isRunning } from "../seats.js";
import { say, t } from "../text.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const extra = h(".stack.extra");
  const draw = region(extra);

  /** @param {View} view */
  function onView({ state }) {
    const prompt = !isRunning(state) && say(live.cue?.prompt);
    const canSit = live.me.joined && !live.me.host && isRunning(state) && !state.players.some(holds);
    draw([prompt, canSit], () => [
      prompt && !state.table.on_screen && h("p.muted.small.center", prompt),
      canSit && h("a.button.primary", { href: "#/join" }, icon("phone"), t("ui.join.sit_title")),
    ]);
  }

  return mountGame(element, { name: "phone" }, { atEnd: extra, onView });
}
