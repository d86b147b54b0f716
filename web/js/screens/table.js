// The on-screen table: the frames that the strip gets, the roll button, and the invitation.

import { createBoard } from "../board.js";
import { h, refill, together } from "../dom.js";
import { createButton } from "../game/button.js";
import { mountGame } from "../game/game.js";
import { createGlow } from "../game/glow.js";
import { createInvite } from "../game/invite.js";
import { live, on, wantFrames } from "../live.js";
import { say, t } from "../text.js";
import { announce } from "../toast.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const board = createBoard();
  const [glow, invite] = [createGlow(board), createInvite()];
  const button = live.me.host ? createButton() : null;
  const prompt = h("p.prompt", { id: "button-prompt" });
  const panel =
    button &&
    h("section.card.button-panel", button.element, h(".stack.tight", prompt, h("p.muted.small", t("ui.button.keys"))));

  /** @param {View} view */
  function onView({ state, playing, actor }) {
    const isChoosing = state.choices.length > 0 && !playing;
    const usual = playing ? "hurry" : isChoosing ? "choose" : "roll";
    const isBot = actor !== null && state.players[actor].bot;
    const isResting = !playing && (state.paused || isBot || (state.dice === "real" && !isChoosing));
    const words = (!playing && say(live.cue?.prompt)) || t(`ui.button.${isResting ? "wait" : usual}`);
    refill(prompt, words, () => {
      if (actor === null) announce(words);
      return words;
    });
    invite.update((live.me.host && live.me.at_table) || state.table.invite_open ? state.table.phones : false);
    glow(live.frame);
  }

  const mode = { name: "table", byButton: Boolean(button) };
  return together(
    mountGame(element, mode, { board, beforeTurn: panel, atEnd: invite.element, onView }),
    on("frame", glow),
    wantFrames(),
    button?.stop,
  );
}
