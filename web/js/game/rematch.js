// Who is in the rematch. Anyone who is here can step in or out.

import { playerTag } from "../badge.js";
import { h, region } from "../dom.js";
import { icon } from "../icons.js";
import { act, live } from "../live.js";
import { holds, speaksFor } from "../seats.js";
import { t } from "../text.js";

/** Gives the function that draws it. @param {HTMLElement} element @param {boolean | undefined} watching */
export function mountLineUp(element, watching) {
  const draw = region(element);
  let refusals = 0;

  /** @param {NextPlayer} player @param {boolean} isIn */
  function entry(player, isIn) {
    const label = [playerTag(player), player.bot && icon("bot")];
    if (watching || !live.me.joined || !player.person || !speaksFor(player)) return isIn && h("span.chip", label);
    const onchange = async () => {
      if (await act(`/api/people/${player.person}/next`, { plays: !isIn })) return;
      refusals += 1; // It was refused, so the box must go back.
      update(live.state);
    };
    const box = h("input", { type: "checkbox", checked: isIn, onchange, "data-key": `next-${player.person}` });
    return h("label.option", box, label, icon(isIn ? "check" : "plus"));
  }

  /** @param {State} state */
  function update({ rematch, next_up, sitting_out }) {
    const noRoom = next_up.filter(({ person }) => person && rematch.every((each) => each.person !== person));
    const everyone = [...rematch, ...noRoom, ...sitting_out];
    // In the order of their names, so that nobody moves away from under a finger.
    everyone.sort((one, other) => one.name.localeCompare(other.name));
    const isListed = everyone.some((each) => holds(each) || each.name === live.me.name);
    draw([rematch, noRoom, sitting_out, live.me, refusals], () => [
      h("fieldset", h("legend", t("ui.rematch.who")), h(".options", everyone.map((each) => entry(each, !sitting_out.includes(each))))),
      noRoom.map(({ name }) => h("p.muted.small", t("ui.rematch.no_room", { name }))),
      live.me.joined && !watching && !isListed && h("a.button.quiet", { href: "#/join" }, icon("plus"), t("ui.rematch.me_too")),
    ]);
  }

  return update;
}
