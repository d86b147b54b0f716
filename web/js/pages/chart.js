// The charts of one game: the race, and each player's chance of winning.
//
//   showChart(element, gameId)
//   const chart = createChart(game, onpick)      for a game of /api/history/ID: .element, .point(roll)

import { get, LONG_PATIENCE_MS, sleep } from "../api.js";
import { playerTag } from "../badge.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { chanceText } from "../game/odds.js";
import { hadQuestions, tableHead } from "../game/results.js";
import { icon } from "../icons.js";
import { percent, say, t } from "../text.js";
import { failure, load, spinner } from "./frame.js";
import { createPlot } from "./plot.js";

/** @typedef {(roll: number, how?: { reveal?: boolean }) => void} OnPick */

const POLL_MS = 700;
const BUSY = 429;

/**
 * A game with all its turns.
 * @param {number | string} id
 */
export const getGame = (id) => get(`/api/history/${encodeURIComponent(id)}`, LONG_PATIENCE_MS);

/** @param {HTMLElement} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return !document.hidden && bottom > 0 && top < innerHeight;
}

/**
 * The table works on the odds only while it is asked, so this asks only while their `element` is in sight.
 * It gives null once that has left the page.
 * @param {HTMLElement} element @param {number} gameId
 */
async function fetchOdds(element, gameId) {
  await sleep(0); // A new chart is not in the page yet.
  while (element.isConnected) {
    try {
      const answer = isInSight(element) ? await get(`/api/history/${gameId}/odds`) : null;
      if (answer?.odds) return answer.odds;
    } catch (error) {
      if (error.status !== BUSY) throw error;
    }
    await sleep(POLL_MS);
  }
  return null;
}

/**
 * What a plot shows, at each quarter of the game.
 * @param {Player[]} players
 * @param {Course["win"]} rows
 * @param {string} caption
 * @param {(share: number) => string} written
 */
function numbers(players, rows, caption, written) {
  const rolls = [...new Set([1, 2, 3, 4].map((quarter) => Math.ceil(((rows.length - 1) * quarter) / 4)))];
  /** @param {Player} player @param {number} index */
  const row = (player, index) =>
    h("tr", h("th", { scope: "row" }, playerTag(player)), rolls.map((roll) => h("td", rows[roll] ? written(rows[roll][index]) : "–")));
  return h("table.results.small", h("caption", caption), tableHead([t("page.chart.roll"), ...rolls]), h("tbody", players.map(row)));
}

/**
 * A game that ended early is drawn only as high as anyone came.
 * @param {number[][]} progress
 * @returns {[number, string][]}
 */
function milestones(progress) {
  const furthest = progress.reduce((most, row) => Math.max(most, ...row), 0);
  /** @type {[number, string]} */
  const start = [0, t("page.chart.start")];
  return furthest > 0.5 ? [start, [0.5, "½"], [1, t("page.chart.finish")]] : [start, [0.25, "¼"], [0.5, "½"]];
}

/** @param {PastGame} game @param {Course} odds @param {OnPick} [onpick] */
function turningPoint({ players, turns }, { win, turning_roll: roll }, onpick) {
  if (roll === null) return h("p.muted", t("page.chart.no_turn"));
  const atEnd = win.at(-1) ?? [];
  const winner = atEnd.indexOf(Math.max(...atEnd));
  const [before, after] = [roll - 1, roll].map((index) => chanceText(win[index]?.[winner] ?? 0));
  return h(
    ".notice.turning",
    icon("flag"),
    h(
      ".stack.tight.grow",
      h("b", t("page.chart.turn", { roll, name: players[winner].name, before, after })),
      h("p.small", turns[roll].says.map(say).join(" ")),
      onpick && h(".row", button(t("page.chart.show"), () => onpick(roll, { reveal: true }))),
    ),
  );
}

/** @param {PastGame} game @param {OnPick} [onpick] */
export function createChart(game, onpick) {
  const { players, turns } = game;
  const [chances, tables] = [h(".stack", { "aria-live": "polite" }), h(".stack")];
  const element = h(".stack.charts");
  /** @type {ReturnType<typeof createPlot>[]} */
  const plots = [];
  /** @type {number | null} */
  let pointedAt = null;

  /**
   * @param {Course["win"]} rows
   * @param {[number, string][]} levels
   * @param {string} caption
   * @param {{ turn?: number | null, written?: (share: number) => string }} [more]
   */
  function plot(rows, levels, caption, { turn, written = percent } = {}) {
    const label = t("page.chart.picture", { caption });
    const made = createPlot({ players, rows, levels, label, turn, onpick });
    made.point(pointedAt);
    plots.push(made);
    tables.append(numbers(players, rows, caption, written));
    return made.element;
  }

  /** @param {Course} odds */
  function showOdds(odds) {
    // After an undo on another phone, the odds are those of a different game.
    if (odds.win.length !== turns.length) return fill(chances, h("p.muted", t("page.chart.later")));
    /** @type {[number, string][]} */
    const levels = [0, 0.5, 1].map((share) => [share, percent(share)]);
    const margin = t("page.chart.margin", { count: Math.max(1, Math.round(100 * odds.margin)) });
    const reached = odds.win.indexOf(null) - 1;
    fill(
      chances,
      plot(odds.win, levels, t("page.chart.odds"), { turn: odds.turning_roll, written: chanceText }),
      odds.out_of_time ? h("p.notice", t("page.chart.out_of_time", { roll: reached })) : turningPoint(game, odds, onpick),
      h("p.muted.small", odds.exact ? t("page.chart.exact") : margin, hadQuestions(game.results) && ` ${t("ui.odds.questions")}`),
    );
  }

  function askForOdds() {
    fill(chances, h(".plot.waiting", spinner(), h("p.muted", t("page.chart.working"))));
    fetchOdds(chances, game.id).then(
      (odds) => odds && showOdds(odds),
      (error) => fill(chances, failure(error, askForOdds)),
    );
  }

  if (turns.length < 2) {
    fill(element, h("p.muted", t("page.chart.empty")));
  } else {
    const progress = turns.map((turn) => turn.progress);
    fill(
      element,
      h("ul.row.legend.small", players.map((player) => h("li", playerTag(player)))),
      plot(progress, milestones(progress), t("page.chart.progress")),
      h("h3", t("page.chart.odds")),
      chances,
      h("details", h("summary", t("page.chart.numbers")), tables),
    );
    if (game.status === "playing") fill(chances, h("p.muted", t("page.chart.later")));
    else askForOdds();
  }

  return {
    element,
    /** @param {number} roll */
    point(roll) {
      pointedAt = roll;
      plots.forEach((each) => each.point(roll));
    },
  };
}

/** @param {HTMLElement} element @param {number} gameId */
export const showChart = (element, gameId) => load(element, () => getGame(gameId), (game) => fill(element, createChart(game).element));
