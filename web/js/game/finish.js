// After the game: the podium, each player's counts, the race, and a rematch.

import { badge } from "../badge.js";
import { button, linkButton } from "../controls.js";
import { h, loadPageStyles, refill } from "../dom.js";
import { icon } from "../icons.js";
import { act, live } from "../live.js";
import { say, t } from "../text.js";
import { drawLineUp } from "./rematch.js";
import { missedQuestions, resultsTable } from "./results.js";

/** @param {Player[]} players @param {number[]} ranking */
function podium(players, ranking) {
  /** @param {number} player @param {number} place */
  const step = (player, place) =>
    h(
      `.step.step-${place + 1}`,
      place === 0 && icon("trophy"),
      badge(players[player]),
      h("bdi.name", players[player].name),
      h("b", place + 1),
    );
  return h(".podium", { "aria-hidden": true }, ranking.slice(0, 3).map(step));
}

/** @param {State} state @param {HTMLElement} lineUp @param {Mode} mode */
function summaryOf({ position, results, last, version, game_id }, lineUp, { watching }) {
  if (!position || !results) return null;
  const { ranking } = position;
  const mayStart = live.me.joined && !watching;
  // These are the people who earned the places, whoever has taken their seats since.
  const winner = results.players[ranking[0]];
  const overrun = last.beats.find((beat) => beat.rounds_left === 0);
  return [
    h("h1.center", winner ? t("event.won", winner) : t("ui.draw")),
    !winner && !results.verdict && h("p.muted.center", t("ui.draw.why")),
    overrun && h("p.muted.center", say(overrun.say)),
    winner && podium(results.players, ranking),
    mayStart && button(t("ui.rematch"), () => act("/api/rematch", { version }), { kind: "primary big", icon: "rematch" }),
    lineUp,
    mayStart && linkButton(t("ui.menu.new"), "new", { icon: "plus" }),
    resultsTable(results, ranking),
    !watching && game_id !== null && missedQuestions(game_id, results),
  ];
}

/** @param {Mode} mode */
export function createFinish(mode) {
  const [summary, race, lineUp] = [h("section.card.stack.finish"), h("section.card.stack.race"), h(".stack.tight.rematch")];

  /** The chart's scripts are loaded only once a game has ended. @param {State | null} state */
  function raceOf(state) {
    race.hidden = !state;
    if (!state || state.game_id === null) return null;
    const [spot, gameId] = [h("div"), state.game_id];
    Promise.all([import("../pages/chart.js"), loadPageStyles()])
      .then(([{ showChart }]) => showChart(spot, gameId))
      .catch(() => (race.hidden = true));
    const replay = !mode.watching && linkButton(t("ui.finish.replay"), `history/${gameId}`, { icon: "play" });
    return [h("h2", t("ui.finish.race")), spot, replay];
  }

  /** @param {State | null} state It is null unless the game is over. */
  function update(state) {
    summary.hidden = !state;
    if (state) drawLineUp(lineUp, state, mode.watching);
    refill(race, [state?.game_id, state?.last.id], () => raceOf(state));
    refill(summary, [state?.version, state?.results?.players, live.me.joined], () => state && summaryOf(state, lineUp, mode));
  }

  return { summary, race, update };
}
