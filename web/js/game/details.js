// The dialog with the seats and the rest of this game. It is loaded when it is first opened.

import { chip, playerTag } from "../badge.js";
import { button, linkButton, openDialog } from "../controls.js";
import { h, refill } from "../dom.js";
import { abandon } from "../hosts.js";
import { live, watch } from "../live.js";
import { mayStartGame } from "../seats.js";
import { say, t } from "../text.js";
import { askWhoPlays, mayChangeSeat } from "./who-plays.js";

/** @param {Player} seat @param {number} index */
function seatRow(seat, index) {
  const keyed = { "data-key": `seat-${index}`, "aria-label": `${t("ui.seat.who")} ${seat.name}` };
  return h(
    "li.row.seat-row",
    h(".grow", playerTag(seat)),
    seat.bot && chip("bot", t("ui.bot")),
    mayChangeSeat(live.state, index) && button(t("ui.seat.who"), () => askWhoPlays(index), keyed),
  );
}

export function openDetails() {
  const { game, title, goal, options, game_id } = live.state;
  const seats = h("ul.list");
  const rules = Object.entries(options).filter(([, value]) => value);
  /** @param {[string, State["options"][string]]} rule */
  const rule = ([name, value]) =>
    h("li", h("b", t(`ui.rule.${name}`)), h("p.muted.small", t(`ui.rule.${name}.help`, { count: Array.isArray(value) ? value.join(", ") : value })));
  const dialog = openDialog(
    say(title),
    h("p", say(goal)),
    rules.length > 0 && [h("h3", t("ui.house_rules")), h("ul.list", rules.map(rule))],
    h("h3", t("ui.players")),
    seats,
    linkButton(t("ui.print"), `boards/print/${encodeURIComponent(game ?? "")}`, { icon: "download" }),
    mayStartGame(live.state) && linkButton(t("ui.menu.new"), "new", { icon: "plus" }),
    live.me.host && button(t("ui.abandon"), abandon, { kind: "danger", icon: "flag" }),
  );
  const stop = watch("state", (state) => {
    if (state.game_id !== game_id) return dialog.close();
    refill(
      seats,
      state.players.map((seat, index) => [seat.name, seat.color, seat.bot, mayChangeSeat(state, index)]),
      () => state.players.map(seatRow),
    );
  });
  dialog.addEventListener("close", stop);
}
