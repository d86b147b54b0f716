// After the game: the podium, each player's counts, the race, and a rematch.

import { badge, playerTag } from "../badge.js";
import { button } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { act, live } from "../live.js";
import { say, t } from "../text.js";
import { missedQuestions } from "./question.js";

/** @param {Player[]} players @param {number[]} ranking */
function podium(players, ranking) {
  /** @param {number} player @param {number} place */
  const step = (player, place) =>
    h(
      `.step.step-${place + 1}`,
      place === 0 && icon("trophy"),
      badge(players[player]),
      h("bdi.name", players[player].name),
      h("b", String(place + 1)),
    );
  return h(".podium", { "aria-hidden": true }, ranking.slice(0, 3).map(step));
}

/**
 * Only the players in the `ranking` have a place. The others get a dash.
 * @param {Results} results
 * @param {number[]} ranking
 */
export function resultsTable({ players, columns, rows, verdict }, ranking) {
  /** @param {ResultRow} row @param {number} place */
  const row = ({ player, counts }, place) => {
    const rank = h("span.rank", ranking.includes(player) ? String(place + 1) : "–");
    const name = h("th", { scope: "row" }, h(".row.nowrap", rank, playerTag(players[player])));
    return h("tr", name, counts.map((count) => h("td", String(count))));
  };
  const heads = [t("ui.result.player"), ...columns.map(say)].map((text) => h("th", { scope: "col" }, text));
  const table = h("table.results.places", h("thead", h("tr", heads)), h("tbody", rows.map(row)));
  return [verdict && h("p.center.verdict", say(verdict)), table];
}

/** @param {Mode} mode */
export function createFinish({ watching }) {
  const [summary, race] = [h("section.card.stack.finish"), h("section.card.stack.race")];
  const draw = region(summary);
  const next = h(".stack.tight.rematch");
  /** It is loaded only once a game has ended. @type {Promise<(state: State) => void> | undefined} */
  let drawNext;
  /** @type {string | null} */
  let charted;
  /** @type {Cleanup | null} */
  let stopChart;

  /** @param {State | null} state */
  async function chart(state) {
    const wanted = (charted = state && `${state.game_id} ${state.last.id}`);
    stopChart?.();
    stopChart = null;
    race.hidden = !state;
    if (!state || state.game_id === null) return;
    const spot = h("div");
    const replay =
      !watching && h("a.button", { href: `#/history/${state.game_id}` }, icon("play"), t("ui.finish.replay"));
    fill(race, h("h2", t("ui.finish.race")), spot, replay);
    const { mountChart } = await import("../pages/chart.js");
    const cleanup = charted === wanted ? await mountChart(spot, state.game_id) : null;
    if (charted === wanted) stopChart = cleanup;
    else cleanup?.();
  }

  /** @param {State | null} state */
  function update(state) {
    if (charted !== (state && `${state.game_id} ${state.last.id}`)) chart(state).catch(() => (race.hidden = true));
    summary.hidden = !state;
    if (state) {
      drawNext ??= import("./rematch.js").then(({ mountLineUp }) => mountLineUp(next, watching));
      drawNext.then((redraw) => redraw(state)).catch(() => (drawNext = undefined));
    }
    draw([state?.version, state?.results?.players, live.me.joined], () => {
      if (!state?.position || !state.results) return null;
      const { ranking } = state.position;
      const rematch = () => act("/api/rematch", { version: state.version });
      const mayStart = live.me.joined && !watching;
      // These are the people who earned the places, whoever has taken their seats since.
      const { players } = state.results;
      const winner = players[ranking[0]];
      const overrun = state.last.beats.find((beat) => beat.rounds_left === 0);
      return [
        h("h1.center", winner ? t("event.won", winner) : t("ui.draw")),
        !winner && !state.results.verdict && h("p.muted.center", t("ui.draw.why")),
        overrun && h("p.muted.center", say(overrun.say)),
        winner && podium(players, ranking),
        mayStart && button(t("ui.rematch"), rematch, { kind: "primary big", icon: "rematch" }),
        next,
        mayStart && h("a.button", { href: "#/new" }, icon("plus"), t("ui.menu.new")),
        resultsTable(state.results, ranking),
        !watching && state.game_id !== null && missedQuestions(state.game_id, state.results),
      ];
    });
  }

  return { summary, race, update, stop: () => chart(null) };
}
