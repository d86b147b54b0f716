// Plays the table's beats in step with the lights, and holds back whatever a beat has not yet shown.

import { prefersStillness, together } from "../dom.js";
import { elapsed, isWitnessed, live, onAny } from "../live.js";
import { safely } from "../safely.js";

const TUMBLE_SHARE = 0.35;
const LATE_SECONDS = 1;

/** @param {Beat} beat */
const revealedAt = (beat) => beat.at + (beat.kind === "rolled" ? TUMBLE_SHARE * beat.lasts : 0);

/** @param {LastChange} last @param {number} time */
function placesAt(last, time) {
  const places = last.before.map((team) => [...team]);
  for (const beat of last.beats.filter(({ at, lasts }) => at + lasts <= time)) {
    for (const { player, piece, path } of beat.motions) places[player][piece] = path[path.length - 1];
  }
  return places;
}

/** @param {State} state @returns {View} */
function restingView(state) {
  const actor = state.position?.turn ?? null;
  return { state, settled: state, playing: false, actor, places: state.places, told: state.last.beats, motions: [] };
}

/**
 * What may be shown `time` seconds into the last step.
 *
 * `state` is the table's latest: good for seats and settings, but it knows the result. Counts, places and
 * odds come from `settled`, the last state whose step has been shown to its end, or null if this page saw none.
 * @param {State} state
 * @param {State | null} settled
 * @param {number} time
 * @returns {View}
 */
function viewAt(state, settled, time) {
  const { last } = state;
  const playing = last.kind === "step" && time < last.seconds;
  if (!playing) return restingView(state);
  const beat = last.beats.findLast(({ at }) => at <= time) ?? last.beats[0];
  const progress = Math.max(0, Math.min(1, (time - beat.at) / beat.lasts));
  const legs = (beat.motions[0]?.path.length ?? 2) - 1;
  return {
    state,
    settled: settled?.game_id === state.game_id ? settled : null,
    playing,
    actor: last.beats[0].player ?? null,
    places: placesAt(last, time),
    told: last.beats.filter((each) => revealedAt(each) <= time),
    beat,
    tumbling: time < revealedAt(beat),
    motions: beat.motions,
    progress: prefersStillness() ? Math.floor(progress * legs) / legs : progress,
    leg: Math.floor(progress * legs),
  };
}

/**
 * `onView(view)` is called when something but the pieces has changed, and `onFrame(view)` whenever they may have.
 * `onBeats(beats, isNews)` is called once for each beat, as it is revealed, and never with an empty list.
 * Whichever of them throws, the show goes on.
 * @param {{ onView(view: View): void, onFrame(view: View): void, onBeats(beats: Beat[], isNews: boolean): void }} listeners
 */
export function startShow({ onView, onFrame, onBeats }) {
  /** @type {View | undefined} */
  let shown;
  let phase = "";
  let request = 0;
  let told = 0;

  /** @param {Beat[]} beats @param {boolean} isNews */
  const reveal = (beats, isNews) => beats.length > 0 && safely(() => onBeats(beats, isNews));

  /** @param {boolean} changed */
  function draw(changed) {
    cancelAnimationFrame(request);
    const [before, state, time] = [shown, live.state, elapsed()];
    const isNew = before?.state.last.id !== state.last.id;
    // A step that the next one cuts short still has its say.
    if (isNew && before?.playing && state.last.kind === "step" && isWitnessed()) {
      reveal(before.state.last.beats.slice(told), true);
    }
    if (isNew) told = 0;
    // Once a step has ended it stays so, even if a slower pace has made its beats longer.
    const hasEnded = !isNew && !before.playing;
    const settled = (isNew ? before?.state : before.settled) ?? null;
    const view = safely(() => viewAt(state, settled, hasEnded ? Infinity : time)) ?? restingView(state);
    shown = view;
    if (view.playing) request = requestAnimationFrame(() => draw(false));

    const now = `${state.last.id} ${view.playing} ${view.told.length} ${view.beat?.at}`;
    if (changed || now !== phase) safely(() => onView(view));
    phase = now;
    safely(() => onFrame(view));
    const fresh = view.told.slice(told);
    told = Math.max(told, view.told.length);
    if (fresh.length && state.last.kind === "step") {
      const isTimely = time - revealedAt(fresh[fresh.length - 1]) < LATE_SECONDS || before?.playing;
      reveal(fresh, Boolean(before && isTimely && (isWitnessed() || view.playing)));
    }
  }

  const redraw = () => draw(true);
  const stop = onAny(["state", "cue", "me", "connected", "steady"], redraw);
  return { redraw, stop: together(stop, () => cancelAnimationFrame(request)) };
}
