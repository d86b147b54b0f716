// Undo, pause, and the way to the rest of this game.

import { button, cancelOr, iconButton, linkButton, openDialog } from "../controls.js";
import { h, refill } from "../dom.js";
import { act, live } from "../live.js";
import { isRunning, mayManage } from "../seats.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

// A bot's moves add to what undo takes back, but it is still the same undo.
/** @param {State} state */
const undoTarget = ({ undo, game_id }) =>
  JSON.stringify(undo && [game_id, undo.player, undo.say.values.what ?? undo.say]);

async function openDetails() {
  const details = await import("./details.js").catch(() => toast(t("ui.no_answer"), "bad"));
  if (live.state.game && !document.querySelector("dialog[open]")) details?.openDetails();
}

export function createTools() {
  const element = h(".row.nowrap.tools");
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
    const dialog = openDialog(t("ui.undo"), sentence, cancelOr(button(t("ui.undo.yes"), undo, { kind: "primary", icon: "undo" })));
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
    refill(element, [live.me.joined, mayUndo, mayPause], () => [
      live.me.joined && button(t("ui.undo"), askToUndo, { icon: "undo", disabled: !mayUndo, "data-key": "undo" }),
      !live.me.joined && linkButton(t("ui.menu.join"), "join", { kind: "primary", icon: "key" }),
      mayPause &&
        button(t("ui.pause"), () => act("/api/pause", { paused: true }), { icon: "pause", "data-key": "pause" }),
      iconButton("more", t("ui.details"), openDetails, { kind: "", "data-key": "details" }),
    ]);
  }

  return { element, update };
}
