// The card that says whose turn it is, with the die and whatever that player can do.

import { badge, playerTag } from "../badge.js";
import { button } from "../controls.js";
import { dieFace } from "../die.js";
import { h, prefersStillness, range, refill } from "../dom.js";
import { act, live, takesTaps, takeTurn } from "../live.js";
import { holds, mayActFor } from "../seats.js";
import { say, t } from "../text.js";
import { createPawns, waitsForPawns } from "./pawns.js";
import { createQuestion } from "./question.js";

const TUMBLING_FACES = [3, 5, 1, 4, 6, 2];

/** @param {View} view */
export const isMyTurn = ({ state, playing, actor }) =>
  !playing && actor !== null && !state.paused && mayActFor(state.players[actor]);

/** @param {View} view */
export function headline(view) {
  const { state, playing, actor } = view;
  const seat = state.players[actor ?? 0];
  if (state.paused) return t("ui.turn.paused");
  const win = playing && view.told.find((beat) => beat.kind === "won");
  if (win) return say(win.say);
  if (playing) return t(view.tumbling ? "ui.turn.rolling" : "ui.turn.other", seat);
  if (waitsForPawns(view)) return t("ui.pawns.waiting", seat);
  if (state.question) return t("event.asked", seat);
  if (state.choices.length) return t(isMyTurn(view) ? "ui.turn.choose" : "ui.turn.choosing", seat);
  return t(isMyTurn(view) && holds(seat) ? "ui.turn.yours" : "ui.turn.other", seat);
}

/** @param {State} state */
function rollControls(state) {
  const shared = { disabled: !takesTaps(), "data-key": "roll" };
  if (state.dice !== "real") {
    const roll = () => takeTurn(state, "/api/roll");
    return button(t("ui.roll"), roll, { kind: "primary big roll", icon: "die", ...shared });
  }
  // With several dice there is a row of faces for each, and the roll is sent once every row has one.
  const thrown = Array(state.dice_count).fill(0);
  /** @param {number} die @param {number} value */
  const tap = (die, value) => {
    thrown[die] = value;
    if (thrown.length === 1) return takeTurn(state, "/api/roll", { value });
    [...rows[die].children].forEach((each, index) => each.setAttribute("aria-pressed", String(index + 1 === value)));
    if (thrown.every(Boolean)) takeTurn(state, "/api/roll", { value: thrown });
  };
  /** @param {number} die @param {number} value */
  const face = (die, value) =>
    button(dieFace(value), () => tap(die, value), {
      ...shared,
      kind: "quiet icon-only",
      "aria-label": String(value),
      "data-key": `face-${die}-${value}`,
    });
  const rows = thrown.map((_, die) => h("div", range(6, 1).map((value) => face(die, value))));
  return h("fieldset.faces", h("legend", t(rows.length > 1 ? "ui.real_dice" : "ui.real_die")), rows);
}

/** Who is held up, and why. On a phone, the players' own cards may be out of sight. @param {State} state */
const heldUp = ({ players, standings }) =>
  standings.flatMap(({ notes }, index) => notes.filter(({ bad }) => bad).map((note) => ({ player: players[index], why: say(note.say) })));

/**
 * `choices` draws the moves. A `watching` card has no controls, and one `byButton` leaves rolling to the button.
 * @param {ReturnType<typeof import("./choices.js").createChoices>} choices
 * @param {BoardView} board
 * @param {Mode} mode
 */
export function createTurnCard(choices, board, mode) {
  const { name, watching, byButton } = mode;
  const [die, title] = [h(".die-tray", { role: "img" }), h("h1")];
  const [recap, controls, held] = [h("p.recap.small"), h(".controls"), h(".row.held")];
  const [question, pawns] = [createQuestion(mode), createPawns(board)];
  const element = h("section.card.turn", die, title, recap, controls, choices.element, question.element, pawns.element, held);
  let hadFocus = false;
  /** @type {number | false} */
  let calledFor;

  /** @param {View} view */
  function frame(view) {
    /** @param {number} die */
    const spinning = (die) => (prefersStillness() ? 0 : TUMBLING_FACES[(Math.floor(performance.now() / 110) + 2 * die) % 6]);
    const { dice_count, roll } = view.state;
    const faces = range(dice_count).map((die) => (view.tumbling ? spinning(die) : roll?.faces[die]));
    refill(die, faces, () => faces.map(dieFace));
  }

  /** @param {View} view */
  function update(view) {
    const { state } = view;
    if (!state.game || view.actor === null) return;
    const winner = view.playing ? view.told.find((beat) => beat.kind === "won") : undefined;
    const seat = state.players[winner?.player ?? view.actor];
    const mine = !watching && isMyTurn(view);
    const thrown = !view.tumbling && state.roll;
    hadFocus = element.contains(document.activeElement) || (hadFocus && document.activeElement === document.body);
    element.classList.toggle("mine", mine);
    die.classList.toggle("tumbling", Boolean(view.tumbling));
    die.setAttribute(
      "aria-label",
      thrown ? t("ui.die.last", { ...state.players[thrown.player], ...thrown }) : t("ui.die"),
    );

    const words = watching && !view.playing && !state.paused && !state.question ? t("ui.turn.other", seat) : headline(view);
    refill(title, [words, seat.color], () => [!state.paused && badge(seat), h("span", words)]);
    // Whoever is about to roll may have looked away, and by now the story tells of other players.
    const happened = view.playing || seat.bot || state.choices.length || state.question ? "" : state.recap.map(say).join(" ");
    refill(recap, happened, () => happened);
    const rolls = mine && !state.choices.length && !state.question && (!byButton || state.dice === "real");
    const resumes = state.paused && live.me.host && !watching;
    const resume = () => act("/api/pause", { paused: false });
    controls.classList.toggle("below", rolls && state.dice === "real");
    refill(controls, [rolls && state.version, resumes, takesTaps()], () => [
      rolls && rollControls(state),
      resumes && button(t("ui.resume"), resume, { kind: "primary big", icon: "play", "data-key": "resume" }),
    ]);
    choices.update(view, mine);
    question.update(view, mine);
    const waiting = name === "phone" && view.settled && !state.choices.length && !state.question ? heldUp(view.settled) : [];
    refill(held, waiting, () => waiting.map(({ player, why }) => h("span.chip.bad", playerTag(player), "· ", why)));
    // Whoever has scrolled down to the players or to Undo would miss their own turn.
    const call = mine && holds(seat) && state.last.id;
    if (call && call !== calledFor && element.getBoundingClientRect().top < 0) scrollTo(0, 0);
    calledFor = call;
    if (hadFocus && !element.contains(document.activeElement))
      element.querySelector("button")?.focus({ preventScroll: true });
  }

  return { element, update, frame, pawns };
}
