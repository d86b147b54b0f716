// The games' character: the chant, washing hands, exercise and confetti. None of it holds up play.

import { badge } from "../badge.js";
import { iconButton } from "../controls.js";
import { fill, h, prefersStillness } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { say, t } from "../text.js";
import { announce } from "../toast.js";
import { play } from "./sound.js";

const WASH_SECONDS = 20;
const EXERCISE_SECONDS = 15;
const EXERCISES = 4;
const SAYING_SECONDS = 4;

/** @param {string[]} colors */
function confetti(colors) {
  /** @param {unknown} _ @param {number} index */
  const scrap = (_, index) =>
    h("i", {
      style: {
        left: `${Math.random() * 100}%`,
        background: colors[index % colors.length],
        "animation-delay": `${Math.random() * 2}s`,
        "--drift": `${Math.random() * 30 - 15}vw`,
      },
    });
  return h(".confetti", Array.from({ length: 70 }, scrap));
}

export function createPrompts() {
  const [element, sky] = [h(".prompts"), h(".sky", { "aria-hidden": true })];
  /** @type {Map<string, Cleanup>} */
  const running = new Map();

  /** @param {string} name */
  function end(name) {
    running.get(name)?.();
    running.delete(name);
  }

  /**
   * Shows `node` for a while, in place of any other of that name. `tick` hears the seconds left.
   * @param {string} name
   * @param {HTMLElement} parent
   * @param {HTMLElement} node
   * @param {number} seconds
   * @param {(left: number) => void} [tick]
   */
  function showFor(name, parent, node, seconds, tick) {
    end(name);
    const until = performance.now() + 1000 * seconds;
    const count = () => {
      const left = Math.ceil((until - performance.now()) / 1000);
      if (left <= 0) end(name);
      else tick?.(left);
    };
    const timer = setInterval(count, 200);
    running.set(name, () => {
      clearInterval(timer);
      node.remove();
    });
    parent.append(node);
    count();
  }

  /**
   * @param {Beat} beat
   * @param {string} sentence
   * @param {number} seconds
   * @param {Child} [extra]
   * @param {(left: number) => void} [tick]
   */
  function activity(beat, sentence, seconds, extra, tick) {
    const name = `${beat.activity} ${beat.player}`;
    const words = h("p.grow", sentence);
    const close = iconButton("close", t("ui.dismiss"), () => end(name));
    showFor(
      name,
      element,
      h(".bubble.activity", { class: beat.activity }, beat.picture && picture(beat.picture), words, extra, close),
      seconds,
      tick,
    );
    announce(sentence);
    return words;
  }

  /** @param {Beat} beat @param {Player} seat */
  function washHands(beat, seat) {
    const thanks = 3;
    const clock = h("b.wash-clock", { role: "timer" });
    let isClean = false;
    const words = activity(beat, t("ui.wash", seat), WASH_SECONDS + thanks, clock, (left) => {
      const washing = Math.max(0, left - thanks);
      fill(clock, washing ? String(washing) : "✓").style.setProperty("--left", String(washing / WASH_SECONDS));
      if (washing || isClean) return;
      isClean = true;
      announce(fill(words, t("ui.wash.done", seat)).textContent);
      play("gain");
    });
  }

  /** @param {Beat[]} revealed @param {boolean} isNews */
  function beats(revealed, isNews) {
    const { players, last } = live.state;
    for (const beat of isNews ? revealed : []) {
      if (beat.player === undefined) continue;
      const seat = players[beat.player];
      if (beat.kind === "won") {
        stop();
        const colors = [seat.color, "#ffcf4a", seat.color, "#e2532b", "#2bb3a3", "#8a6bd6"];
        if (!prefersStillness()) showFor("confetti", sky, confetti(colors), 6);
        if (beat.lasts) showFor("saying", element, h(".bubble.cheer", badge(seat), h("b", say(beat.say))), beat.lasts);
      } else if (beat.activity === "wash-hands") {
        washHands(beat, seat);
      } else if (beat.activity === "exercise") {
        activity(beat, t(`ui.exercise.${(last.id % EXERCISES) + 1}`, seat), EXERCISE_SECONDS);
      } else if (beat.saying) {
        showFor(
          "saying",
          element,
          h(".bubble", beat.picture && picture(beat.picture), h("b", say(beat.saying))),
          SAYING_SECONDS,
        );
      }
    }
  }

  const stop = () => [...running.keys()].forEach(end);
  let change = NaN;
  /** @param {View} view */
  function update({ state: { last } }) {
    if (last.id !== change && last.kind !== "step") stop();
    else if (last.id !== change) end("saying");
    change = last.id;
  }

  return { element, sky, beats, update, stop };
}
