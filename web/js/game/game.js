// Puts a game on the page. The phone, the big screen and the on-screen table are this with different parts.

import { insist } from "../api.js";
import { createBoard } from "../board.js";
import { fill, h, together } from "../dom.js";
import { live } from "../live.js";
import { safely } from "../safely.js";
import { say } from "../text.js";
import { createChoices } from "./choices.js";
import { explainSpaces } from "./explain.js";
import { createFinish } from "./finish.js";
import { createMarks } from "./marks.js";
import { createNarrator } from "./narrator.js";
import { followOdds } from "./odds.js";
import { createPlayers } from "./players.js";
import { createPrompts } from "./prompts.js";
import { measureRoom } from "./room.js";
import { startShow } from "./show.js";
import { createStory } from "./story.js";
import { createTools } from "./tools.js";
import { createTurnCard, headline, isMyTurn } from "./turn.js";
import { createWelcome } from "./welcome.js";

/**
 * `mode` is `{ name, watching, byButton }`. A screen may add elements `beforeTurn` and `atEnd`,
 * bring its own `board`, and hear of each view through `onView`.
 * @param {HTMLElement} element
 * @param {Mode} mode
 * @param {{ board?: BoardView, beforeTurn?: Child, atEnd?: Child, onView?: (view: View) => void }} [extras]
 */
export function mountGame(element, mode, { board = createBoard(), beforeTurn, atEnd, onView } = {}) {
  const choices = createChoices(board);
  const turn = createTurnCard(choices, board, mode);
  const [marks, narrator, players, prompts] = [createMarks(board), createNarrator(), createPlayers(), createPrompts()];
  const [story, tools, finish, welcome] = [createStory(), createTools(), createFinish(mode), createWelcome(mode)];
  const odds = followOdds(() => show.redraw());
  const now = [welcome.element, finish.summary, beforeTurn, turn.element, prompts.element, story.element];
  // Nobody scrolls a big screen, so there the chart takes the board's place.
  const stage = h(".stage", board.element, mode.watching && finish.race);
  const side = h(".side", now, players.element, !mode.watching && [finish.race, tools.element], atEnd);
  const screen = h(".game", { class: mode.name }, stage, side, prompts.sky);
  // A real die's face is easily mistaken, so Undo stays in sight too.
  const room = measureRoom(screen, () => [turn.element, ...(screen.dataset.dice === "real" ? [tools.element] : [])]);
  /** @type {View} */
  let view;
  let boardMark = "";
  let lastChapter = "";

  /** @param {State} state */
  function loadBoard({ table }) {
    if (table.board === boardMark) return;
    boardMark = table.board;
    insist(async () => {
      if (screen.isConnected) await board.load();
      if (screen.isConnected) show.redraw();
    });
  }

  /** @param {View} next */
  function update(next) {
    view = next;
    const { state } = view;
    const isOver = state.game !== null && view.actor === null;
    const isOn = state.game !== null && !isOver;
    // Whoever had scrolled down would miss the start, the winner, or that the game was put away.
    const chapter = `${state.game_id} ${isOver}`;
    if (chapter !== lastChapter) scrollTo(0, 0);
    lastChapter = chapter;
    screen.dataset.phase = isOn ? "on" : isOver ? "over" : "none";
    screen.dataset.dice = state.dice ?? "";
    screen.dataset.version = view.playing ? "" : String(state.version);
    turn.element.hidden = story.element.hidden = players.element.hidden = !isOn;
    tools.element.hidden = state.game === null;
    const call = () => isOn && !mode.watching && isMyTurn(view) && headline(view);
    const updates = [
      () => (document.title = [call(), say(state.title), "Companion"].filter(Boolean).join(" · ")),
      () => loadBoard(state),
      () => welcome.update(state),
      () => finish.update(isOver ? state : null),
      () => (isOn ? turn.update(view) : choices.update(view, false)),
      () => turn.pawns.update(view, live.me.joined && !mode.watching),
      () => isOn && players.update(view, odds.shown(view)),
      ...[story, tools, marks, prompts, narrator].map((part) => () => part.update(view)),
      () => onView?.(view),
      room.measure,
    ];
    updates.forEach(safely);
  }

  const show = startShow({
    onView: update,
    onFrame(moment) {
      const { state, playing, actor, places, motions, progress } = moment;
      // A halo round each of several pieces would look like a choice of moves.
      const active = playing || state.paused || actor === null || places[actor].length > 1 ? null : actor;
      safely(() => board.show(state.players, places, { motions, progress, active }));
      for (const part of [turn, narrator]) safely(() => part.frame(moment));
    },
    onBeats(beats, isNews) {
      for (const part of [narrator, prompts]) safely(() => part.beats(beats, isNews));
    },
  });

  if (!mode.watching) explainSpaces(board, choices.tap, () => view);
  element.parentElement?.classList.add("wide");
  fill(element, screen);
  show.redraw();
  return together(show.stop, odds.stop, room.stop, () => (document.title = "Companion"));
}
