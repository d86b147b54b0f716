// The game on a phone.

import { linkButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { mountGame } from "../game/game.js";
import { live } from "../live.js";
import { holds, isRunning } from "../seats.js";
import { say, t } from "../text.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const extra = h(".stack.extra");

  /** @param {View} view */
  function onView({ state }) {
    const prompt = !isRunning(state) && say(live.cue?.prompt);
    const canSit = live.me.joined && !live.me.host && isRunning(state) && !state.players.some(holds);
    refill(extra, [prompt, canSit], () => [
      prompt && !state.table.on_screen && h("p.muted.small.center", prompt),
      canSit && linkButton(t("ui.join.sit_title"), "join", { kind: "primary", icon: "phone" }),
    ]);
  }

  return mountGame(element, { name: "phone" }, { atEnd: extra, onView });
}
