// The game for the ear: sounds, the voice, and the screen reader.

import { live } from "../live.js";
import { say, t } from "../text.js";
import { announce, toast } from "../toast.js";
import { buzz, hasTune, isTablesVoice, play, speak } from "./sound.js";
import { headline, isMyTurn } from "./turn.js";

/** @param {Beat} beat */
const tuneOf = ({ kind, source = 0, target = 0 }) => (kind === "jumped" && target < source ? "fell" : kind);

/** @param {string} sentence */
function tell(sentence) {
  announce(sentence);
  speak(sentence);
}

const COUNTING_RATE = 1.5;

/** A piece that comes onto the board has no steps to count. @param {Beat} beat */
const isWalk = ({ kind, path = [] }) => (kind === "moved" || kind === "bounced") && path[0] >= 0;

/** As the table's voice, the page leaves time for the count. @param {Beat} beat */
function briefly(beat) {
  if (beat.kind === "rolled") return t("sound.face", { face: beat.face ?? 0 });
  return isWalk(beat) ? "" : say(beat.say);
}

/** What the button offers: the move that a hold would play, and then the prompt. @param {State} state */
function buttonsOffer({ choices, paused }) {
  const chosen = !paused && choices.find(({ move }) => move === live.cue?.highlight);
  const number = chosen && choices.filter(({ move, same_as }) => move === same_as).findIndex(({ move }) => move === chosen.same_as) + 1;
  const move = chosen && number && t("sound.move", { number, does: chosen.says.map(say).join(", ") });
  return [move || "", say(live.cue?.prompt)].filter(Boolean);
}

export function createNarrator() {
  let speed = 1;
  /** @type {string[]} */
  let offered = [];

  /** Hurrying cuts the voice, and so does a tap that changes what is offered. @param {View} view */
  function followButton(view) {
    const wasSpeed = speed;
    speed = (view.playing && live.cue?.id === view.state.last.id && live.cue.speed) || 1;
    if (speed > wasSpeed) speak("", true);
    const [before, now] = [offered, view.playing ? [] : buttonsOffer(view.state)];
    const fresh = now.filter((words) => !before.includes(words));
    offered = now;
    if (fresh.length) queueMicrotask(() => speak(fresh.join(" "), before.some((words) => !now.includes(words))));
  }

  /** @type {number | undefined} */
  let change;
  let turn = "";
  /** @type {string | false} */
  let movement;
  return {
    /** @param {Beat[]} beats @param {boolean} isNews */
    beats(beats, isNews) {
      if (!isNews) return;
      const [story, isRoll] = [beats.map((beat) => say(beat.say)).join(" "), beats[0].kind === "rolled"];
      announce(story);
      speak(isTablesVoice() && beats[0].lasts ? beats.map(briefly).join(" ").trim() : story, isRoll);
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
      if (!view.beat || !isWalk(view.beat) || !isTablesVoice() || speed > 1) return;
      // The count goes on through a bounce, from the steps of the walk before it.
      const walks = view.state.last.beats.filter((beat) => isWalk(beat) && beat.at < (view.beat?.at ?? 0));
      const counted = walks.reduce((sum, { path = [] }) => sum + path.length - 1, (view.leg ?? 0) + 1);
      speak(String(counted), true, COUNTING_RATE);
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
      if (isTablesVoice()) queueMicrotask(() => followButton(view));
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
