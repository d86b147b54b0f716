// The games' character: the chant, washing hands, exercise and confetti. None of it holds up play.

import { sleep } from "../api.js";
import { badge } from "../badge.js";
import { iconButton } from "../controls.js";
import { fill, h, prefersStillness, range } from "../dom.js";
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
  /** @param {number} index */
  const scrap = (index) =>
    h("i", {
      style: {
        left: `${Math.random() * 100}%`,
        background: colors[index % colors.length],
        "animation-delay": `${Math.random() * 2}s`,
        "--drift": `${Math.random() * 30 - 15}vw`,
      },
    });
  return h(".confetti", range(70).map(scrap));
}

export function createPrompts() {
  const [element, sky] = [h(".prompts"), h(".sky", { "aria-hidden": true })];
  /** The last thing that was shown under each name. @type {Map<string, HTMLElement>} */
  const shown = new Map();
  const clear = () => shown.forEach((node) => node.remove());

  /**
   * Shows `node` for a while, in place of any other of that name. `tick` hears the seconds left.
   * @param {string} name
   * @param {HTMLElement} parent
   * @param {HTMLElement} node
   * @param {number} seconds
   * @param {(left: number) => void} [tick]
   */
  async function showFor(name, parent, node, seconds, tick) {
    shown.get(name)?.remove();
    shown.set(name, node);
    parent.append(node);
    const until = performance.now() + 1000 * seconds;
    while (node.isConnected && performance.now() < until) {
      tick?.(Math.ceil((until - performance.now()) / 1000));
      await sleep(200);
    }
    node.remove();
  }

  /**
   * @param {Beat} beat
   * @param {string} sentence
   * @param {number} seconds
   * @param {Child} [extra]
   * @param {(left: number) => void} [tick]
   */
  function activity(beat, sentence, seconds, extra, tick) {
    const words = h("p.grow", sentence);
    const close = iconButton("close", t("ui.dismiss"), () => bubble.remove());
    /** @type {HTMLElement} */
    const bubble = h(".bubble.activity", { class: beat.activity }, beat.picture && picture(beat.picture), words, extra, close);
    showFor(`${beat.activity} ${beat.player}`, element, bubble, seconds, tick);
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
        clear();
        const colors = [seat.color, "#ffcf4a", seat.color, "#e2532b", "#2bb3a3", "#8a6bd6"];
        if (!prefersStillness()) showFor("confetti", sky, confetti(colors), 6);
        if (beat.lasts) showFor("saying", element, h(".bubble.cheer", badge(seat), h("b", say(beat.say))), beat.lasts);
      } else if (beat.activity === "wash-hands") {
        washHands(beat, seat);
      } else if (beat.activity === "exercise") {
        activity(beat, t(`ui.exercise.${(last.id % EXERCISES) + 1}`, seat), EXERCISE_SECONDS);
      } else if (beat.saying) {
        const bubble = h(".bubble", beat.picture && picture(beat.picture), h("b", say(beat.saying)));
        showFor("saying", element, bubble, SAYING_SECONDS);
      }
    }
  }

  let change = NaN;
  /** @param {View} view */
  function update({ state: { last } }) {
    if (last.id !== change && last.kind !== "step") clear();
    else if (last.id !== change) shown.get("saying")?.remove();
    change = last.id;
  }

  return { element, sky, beats, update };
}
