// Who is in the rematch. Anyone who is here can step in or out.

import { playerTag } from "../badge.js";
import { linkButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { act, live } from "../live.js";
import { holds, speaksFor } from "../seats.js";
import { t } from "../text.js";

/** Each refusal draws the boxes again, so that the refused one springs back. */
let refusals = 0;

/** @param {HTMLElement} element @param {State} state @param {boolean | undefined} watching */
export function drawLineUp(element, { rematch, next_up, sitting_out }, watching) {
  const mayChoose = live.me.joined && !watching;

  /** @param {NextPlayer} player */
  function entry(player) {
    const isIn = !sitting_out.includes(player);
    const label = [playerTag(player), player.bot && icon("bot")];
    if (!mayChoose || !player.person || !speaksFor(player)) return isIn && h("span.chip", label);
    const onchange = async () => {
      if (await act(`/api/people/${player.person}/next`, { plays: !isIn })) return;
      refusals += 1;
      drawLineUp(element, live.state, watching);
    };
    const box = h("input", { type: "checkbox", checked: isIn, onchange, "data-key": `next-${player.person}` });
    return h("label.option", box, label, icon(isIn ? "check" : "plus"));
  }

  const noRoom = next_up.filter(({ person }) => person && rematch.every((each) => each.person !== person));
  const everyone = [...rematch, ...noRoom, ...sitting_out];
  // In the order of their names, so that nobody moves away from under a finger.
  everyone.sort((one, other) => one.name.localeCompare(other.name));
  const isListed = everyone.some((each) => holds(each) || each.name === live.me.name);
  refill(element, [rematch, noRoom, sitting_out, live.me, refusals], () => [
    h("fieldset", h("legend", t("ui.rematch.who")), h(".options", everyone.map(entry))),
    noRoom.map(({ name }) => h("p.muted.small", t("ui.rematch.no_room", { name }))),
    mayChoose && !isListed && linkButton(t("ui.rematch.me_too"), "join", { kind: "quiet", icon: "plus" }),
  ]);
}
