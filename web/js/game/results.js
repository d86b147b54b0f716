// What a game came to: each player's counts, and the questions that were missed.

import { get, LONG_PATIENCE_MS } from "../api.js";
import { playerTag } from "../badge.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { say, t } from "../text.js";

/** @param {Child[]} headings */
export const tableHead = (headings) => h("thead", h("tr", headings.map((text) => h("th", { scope: "col" }, text))));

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
    return h("tr", name, counts.map((count) => h("td", count)));
  };
  const table = h("table.results.places", tableHead([t("ui.result.player"), ...columns.map(say)]), h("tbody", rows.map(row)));
  return [verdict && h("p.center.verdict", say(verdict)), table];
}

/** @param {Results} results */
export const hadQuestions = ({ columns }) => columns.some(({ key }) => key === "ui.result.right");

/**
 * For a host, the questions that were answered wrongly in a game. It stays hidden if there are none.
 * @param {number} gameId
 * @param {Results} results
 */
export function missedQuestions(gameId, results) {
  const element = h(".stack", { hidden: true });
  /** @param {MissedQuestion} missed */
  const row = ({ ask, answer, names }) =>
    h(
      "li",
      h("b", { dir: "auto" }, ask),
      answer !== null && h("p.small", t("ui.question.answer", { answer })),
      h("p.muted.small", t("ui.question.missed_by", { names: names.join(", ") })),
    );
  /** @param {{ missed: MissedQuestion[] }} answer */
  const show = ({ missed }) => {
    fill(element, h("h2", t("ui.question.missed")), h("ul.list", missed.map(row))).hidden = !missed.length;
  };
  if (live.me.host && hadQuestions(results)) get(`/api/history/${gameId}/questions`, LONG_PATIENCE_MS).then(show, () => {});
  return element;
}
