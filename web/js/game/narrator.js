// The game for the ear: sounds, the voice, and the screen reader.

import { live } from "../live.js";
import { hasText, say, t } from "../text.js";
import { announce, toast } from "../toast.js";
import { buzz, hasTune, hush, isTablesVoice, play, speak } from "./sound.js";
import { headline, isMyTurn } from "./turn.js";

/** @param {string} sentence */
function tell(sentence) {
  announce(sentence);
  speak(sentence);
}

const COUNTING = { interrupt: true, fleeting: true, rate: 1.5 };
const TIMES_TO_LEARN = 3;
const HESITATION_MS = 8000;
const MOST_PAWNS_NAMED = 3;

/** @param {Beat} beat */
const isWalk = ({ cue }) => cue === "walk";

/** The question that is due, with its choices. @param {State} state */
function questionOf({ question, paused }) {
  if (!question || paused) return "";
  const keys = question.choices.map((_, index) => (index === 0 ? "first" : index < question.choices.length - 1 ? "next" : "last"));
  return [question.ask, ...question.choices.map((text, index) => t(`sound.choice.${keys[index]}`, { text }))].join(" ");
}

/** Which real pawns to move. A space is named if it has a number. @param {State} state */
function pawnsToMove({ pawn_moves, players }) {
  if (pawn_moves.length > MOST_PAWNS_NAMED || pawn_moves.some(({ source }) => source === null)) return t("sound.pawn.all");
  /** @param {PawnMove} move */
  const words = ({ player, target }) =>
    t(/^\d+$/.test(target) ? "sound.pawn.to" : "sound.pawn.to_light", { color: t(`color.${players[player].color_name}`), target });
  return pawn_moves.map(words).join(" ");
}

/** As the table's voice, the page leaves time for the count. @param {Beat} beat */
function briefly(beat) {
  if (beat.cue === "roll") return t("sound.face", { face: beat.face ?? 0 });
  return isWalk(beat) ? "" : say(beat.say);
}

/** The move that a hold would play. @param {State} state */
function chosenMove({ choices, paused }) {
  const chosen = !paused && choices.find(({ move }) => move === live.cue?.highlight);
  const gist = chosen ? chosen.says.filter(({ key }, index) => index === 0 || key === "choice.captures") : [];
  return chosen ? t("sound.move", { does: gist.map(say).join(", ") }) : "";
}

/** Gives the words for a prompt: all of them until it has been followed a few times, and again if someone hesitates. */
function createInstructions() {
  /** @type {Record<string, number>} */
  const times = {};
  let [due, words, timer, reminders] = ["", "", 0, 0];
  /** @param {Phrase | null | undefined} prompt */
  return (prompt) => {
    if (say(prompt) === due) return words;
    clearTimeout(timer);
    words = due = say(prompt);
    if (!prompt || (times[prompt.key] = (times[prompt.key] ?? 0) + 1) <= TIMES_TO_LEARN) return words;
    const brief = `brief.${prompt.key}`;
    words = hasText(brief) ? say({ ...prompt, key: brief }) : Object.keys(prompt.values).length ? due : "";
    const remind = () => say(live.cue?.prompt) === due && (speak(due), reminders++);
    if (words !== due) timer = setTimeout(remind, HESITATION_MS * 2 ** Math.min(reminders, 5));
    return words;
  };
}

export function createNarrator() {
  const instruction = createInstructions();
  let speed = 1;
  /** @type {string[]} */
  let offered = [];

  /** Hurrying cuts the voice, and so does a tap that changes what is offered. @param {View} view */
  function followButton(view) {
    const wasSpeed = speed;
    speed = (view.playing && live.cue?.id === view.state.last.id && live.cue.speed) || 1;
    if (speed > wasSpeed) hush();
    const prompt = instruction(view.playing ? null : live.cue?.prompt);
    const [before, now] = [offered, view.playing ? [] : [chosenMove(view.state), prompt].filter(Boolean)];
    const fresh = now.filter((words) => !before.includes(words));
    offered = now;
    if (fresh.length) queueMicrotask(() => speak(fresh.join(" "), { interrupt: before.some((words) => !now.includes(words)) }));
  }

  /** @type {number | undefined} */
  let change;
  let [turn, answer] = ["", ""];
  /** @type {string | false} */
  let movement;
  return {
    /** @param {Beat[]} beats @param {boolean} isNews */
    beats(beats, isNews) {
      if (!isNews) return;
      const [story, isRoll] = [beats.map((beat) => say(beat.say)).join(" "), beats[0].cue === "roll"];
      announce(story);
      const whole = beats[0].lasts > 0 && beats.some(({ cue }) => cue === "notice" || cue === "wrong");
      speak(isTablesVoice() && beats[0].lasts ? beats.map(briefly).join(" ").trim() : story, { interrupt: isRoll, whole });
      const tunes = beats.map(({ cue }) => cue).filter(hasTune);
      if (tunes.length) play(tunes.includes("win") ? "win" : tunes[tunes.length - 1]);
    },

    /** @param {View} view */
    frame(view) {
      const now = view.playing && `${view.state.last.id} ${view.beat?.at} ${view.leg}`;
      if (now === movement) return;
      movement = now;
      if (view.tumbling) play("tumble");
      else if (view.beat && isWalk(view.beat)) play("hop");
      if (!view.beat || !isWalk(view.beat) || !isTablesVoice() || speed > 1) return;
      // The count goes on through a bounce, from the steps of the walk before it.
      const walks = view.state.last.beats.filter((beat) => isWalk(beat) && beat.at < (view.beat?.at ?? 0));
      const counted = walks.reduce((sum, { path = [] }) => sum + path.length - 1, (view.leg ?? 0) + 1);
      speak(String(counted), COUNTING);
    },

    /** @param {View} view */
    update(view) {
      const { last, game, paused, revealed } = view.state;
      if (change !== undefined && change !== last.id && last.say) {
        toast(say(last.say));
        hush();
        speak(say(last.say));
      }
      change = last.id;
      if (revealed && revealed !== answer) {
        const words = t("ui.question.answer", { answer: revealed });
        announce(words);
        speak(words, { whole: true });
      }
      answer = revealed ?? "";
      const now = !view.playing && game && view.actor !== null && `${last.id} ${paused} ${isMyTurn(view)}`;
      if (isTablesVoice()) queueMicrotask(() => followButton(view));
      if (!now || now === turn) return;
      turn = now;
      // After the sentences of the step, which at the instant pace come in this same breath.
      queueMicrotask(() => {
        if (isTablesVoice() && !paused && view.state.pawn_moves.length) speak(pawnsToMove(view.state));
        tell(headline(view));
        if (view.state.question) speak(questionOf(view.state), { whole: true });
      });
      if (isMyTurn(view) && !view.state.choices.length && !view.state.question) {
        play("turn", last.seconds ? 0 : 0.3);
        buzz();
      }
    },
  };
}
