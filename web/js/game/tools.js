// Undo, pause, and the dialog with the seats and the rest of this game.

import { playerTag } from "../badge.js";
import { button, confirmed, iconButton, openDialog } from "../controls.js";
import { h, region } from "../dom.js";
import { icon } from "../icons.js";
import { act, live, watch } from "../live.js";
import { isRunning, mayManage, mayStartGame } from "../seats.js";
import { say, t } from "../text.js";
import { askWhoPlays, mayChangeSeat } from "./who-plays.js";

// A bot's moves add to what undo takes back, but it is still the same undo.
/** @param {State} state */
const undoTarget = ({ undo, game_id }) =>
  JSON.stringify(undo && [game_id, undo.player, undo.say.values.what ?? undo.say]);

/** @param {Player} seat @param {number} index */
function seatRow(seat, index) {
  const keyed = { "data-key": `seat-${index}`, "aria-label": `${t("ui.seat.who")} ${seat.name}` };
  return h(
    "li.row.seat-row",
    h(".grow", playerTag(seat)),
    seat.bot && h("span.chip", icon("bot"), t("ui.bot")),
    mayChangeSeat(live.state, index) && button(t("ui.seat.who"), () => askWhoPlays(index), keyed),
  );
}

async function abandon() {
  const { game_id } = live.state;
  const isSure = await confirmed(t("ui.abandon"), t("ui.abandon.sure"), t("ui.abandon"));
  if (isSure && live.state.game_id === game_id) await act("/api/abandon");
}

function openDetails() {
  const { game, title, goal, options, game_id } = live.state;
  const seats = h("ul.list");
  const drawSeats = region(seats);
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
    h("a.button", { href: `#/boards/print/${encodeURIComponent(game ?? "")}` }, icon("download"), t("ui.print")),
    mayStartGame(live.state) && h("a.button", { href: "#/new" }, icon("plus"), t("ui.menu.new")),
    live.me.host && button(t("ui.abandon"), abandon, { kind: "danger", icon: "flag" }),
  );
  const stop = watch("state", (state) => {
    if (state.game_id !== game_id) return dialog.close();
    drawSeats(
      state.players.map((seat, index) => [seat.name, seat.color, seat.bot, mayChangeSeat(state, index)]),
      () => state.players.map(seatRow),
    );
  });
  dialog.addEventListener("close", stop);
}

export function createTools() {
  const element = h(".row.nowrap.tools");
  const draw = region(element);
  /** @type {View} */
  let view;
  /** @type {{ dialog: HTMLDialogElement, sentence: HTMLElement, target: string } | undefined} */
  let asking;

  function askToUndo() {
    const sentence = h("p");
    const undo = () => {
      dialog.close();
      act("/api/undo", { version: view.state.version });
    };
    const buttons = [
      button(t("ui.cancel"), () => dialog.close()),
      button(t("ui.undo.yes"), undo, { kind: "primary", icon: "undo" }),
    ];
    const dialog = openDialog(t("ui.undo"), sentence, h(".row.end", buttons));
    asking = { dialog, sentence, target: undoTarget(view.state) };
    update(view);
  }

  /** @param {View} next */
  function update(next) {
    view = next;
    const { state } = view;
    if (asking?.dialog.open && asking.target !== undoTarget(state)) asking.dialog.close();
    else if (asking?.dialog.open && state.undo) {
      const isSecret = view.tumbling && state.undo.say.key === "undo.roll";
      asking.sentence.textContent = t("ui.undo.sure", { what: isSecret ? t("ui.undo.this_roll") : state.undo.say });
    }
    const mayUndo = Boolean(state.undo && (state.undo.hosts_only ? live.me.host : mayManage(state.players[state.undo.player])));
    const mayPause = live.me.host && !state.paused && (view.playing || isRunning(state));
    draw([live.me.joined, mayUndo, mayPause], () => [
      live.me.joined && button(t("ui.undo"), askToUndo, { icon: "undo", disabled: !mayUndo, "data-key": "undo" }),
      !live.me.joined && h("a.button.primary", { href: "#/join" }, icon("key"), t("ui.menu.join")),
      mayPause &&
        button(t("ui.pause"), () => act("/api/pause", { paused: true }), { icon: "pause", "data-key": "pause" }),
      iconButton("more", t("ui.details"), openDetails, { kind: "", "data-key": "details" }),
    ]);
  }

  return { element, update };
}
