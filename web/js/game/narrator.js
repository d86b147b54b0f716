// The game for the ear: sounds, the voice, and the screen reader.

import { say } from "../text.js";
import { announce, toast } from "../toast.js";
import { buzz, hasTune, play, speak } from "./sound.js";
import { headline, isMyTurn } from "./turn.js";

/** @param {Beat} beat */
const tuneOf = ({ kind, source = 0, target = 0 }) => (kind === "jumped" && target < source ? "fell" : kind);

/** @param {string} sentence @param {boolean} [interrupt] */
function tell(sentence, interrupt) {
  announce(sentence);
  speak(sentence, interrupt);
}

export function createNarrator() {
  /** @type {number | undefined} */
  let change;
  let turn = "";
  /** @type {string | false} */
  let movement;
  return {
    /** @param {Beat[]} beats @param {boolean} isNews */
    beats(beats, isNews) {
      if (!isNews) return;
      tell(beats.map((beat) => say(beat.say)).join(" "), beats[0].kind === "rolled");
      const tunes = beats.map(tuneOf).filter(hasTune);
      if (tunes.length) play(tunes.includes("won") ? "won" : tunes[tunes.length - 1]);
    },

    /** @param {View} view */
    frame(view) {
      const now = view.playing && `${view.state.last.id} ${view.beat?.at} ${view.leg}`;
      if (now === movement) return;
      movement = now;
      if (view.tumbling) play("tumble");
      else if (view.beat?.kind === "moved" || view.beat?.kind === "bounced") play("hop");
    },

    /** @param {View} view */
    update(view) {
      const { last, game, paused } = view.state;
      if (change !== undefined && change !== last.id && last.say) {
        toast(say(last.say));
        speak(say(last.say), true);
      }
      change = last.id;
      const now = !view.playing && game && view.actor !== null && `${last.id} ${paused} ${isMyTurn(view)}`;
      if (!now || now === turn) return;
      turn = now;
      // After the sentences of the step, which at the instant pace come in this same breath.
      queueMicrotask(() => tell(headline(view)));
      if (isMyTurn(view) && !view.state.choices.length) {
        play("turn", last.seconds ? 0 : 0.3);
        buzz();
      }
    },
  };
}
