// Past games, the family's leaderboard and the tally of faces. `#/history/12` is one game.

import { complain, get } from "../api.js";
import { badge } from "../badge.js";
import { button, linkButton } from "../controls.js";
import { fill, h, range, refill, together } from "../dom.js";
import { tableHead } from "../game/results.js";
import { elapsed, live, watch } from "../live.js";
import { say, t } from "../text.js";
import { card, empty, frame, linkRow, load, notice, patiently } from "./frame.js";
import { mountPastGame, outcome, takeUpButton, whenPlayed } from "./past-game.js";
import { tally } from "./tally.js";

const FIRST_FEW = 5;

/** @param {Leader[]} leaders */
function leaderboard(leaders) {
  if (leaders.length === 0) return h("p.muted", t("page.history.no_leaders"));
  /** @param {Leader} leader */
  const row = ({ name, games, wins }) => {
    const place = 1 + leaders.findIndex((other) => other.wins === wins);
    const medal = h("span.medal", { "data-place": wins > 0 && place }, String(place));
    return h("tr", h("th", { scope: "row" }, h(".row.nowrap", medal, h("bdi.name", name))), h("td", h("b", wins)), h("td", games));
  };
  const heads = tableHead([t("ui.result.player"), t("page.history.wins"), t("page.history.played")]);
  const rows = h("tbody", leaders.slice(0, FIRST_FEW).map(row));
  const showAll = () => {
    fill(rows, leaders.map(row));
    everyone.remove();
    table.focus();
  };
  const everyone = button(t("page.history.everyone"), showAll);
  const table = h("table.results.leaders", { tabindex: -1 }, heads, rows);
  return [table, leaders.length > FIRST_FEW && everyone];
}

/** @param {GameSummary} game @param {Child} [action] */
function gameRow(game, action) {
  const team = h(".row.line-up", game.players.map(badge), h("span.sr-only", game.players.map(({ name }) => name).join(", ")));
  const link = linkRow(`history/${game.id}`, null, say(game.title), h("span.muted.small", whenPlayed(game)), h(".row", team, outcome(game)));
  return h("li", link, action && h(".row.end", action));
}

/** @param {HistoryPage} page */
function pastGames({ games, more }) {
  const list = h("ul.list.links", games.slice(0, FIRST_FEW).map((game) => gameRow(game)));
  let waiting = games.slice(FIRST_FEW);
  let oldest = games.at(-1)?.id;

  async function showMore() {
    if (waiting.length === 0) {
      const page = await get(`/api/history?before=${oldest}`).catch(complain);
      if (!page) return;
      [waiting, more, oldest] = [page.games, page.more, page.games.at(-1)?.id];
    }
    const rows = waiting.splice(0).map((game) => gameRow(game));
    list.append(...rows);
    rows[0]?.querySelector("a")?.focus();
    older.hidden = !more;
  }

  const older = button(t("page.history.older"), patiently(showMore), { icon: "down", hidden: waiting.length === 0 });
  return [list, older];
}

/** @param {boolean | null} fair */
function verdict(fair) {
  const [tone, picture, key] = fair === null ? ["", "info", "few"] : fair ? ["good", "check", "fair"] : ["bad", "warning", "odd"];
  return notice(picture, h("b", t(`page.die.${key}`)), tone);
}

/** What the history depends on. @param {State} state */
const markOf = ({ game_id, position, table }) => JSON.stringify([game_id, position?.ranking, position?.turn === null, table.history]);

/** Draws the page, and keeps it up to date. Only a part that has changed is drawn again. @param {HTMLElement} body @param {HistoryPage} first @param {string} mark */
function follow(body, first, mark) {
  const parts = range(4).map(() => h(".stack"));
  const [waitingCard, leadersCard, gamesCard, dieCard] = parts;
  let timer = 0;

  /** @param {HistoryPage} page */
  function draw(page) {
    const { waiting, leaderboard: leaders, games, faces, fair } = page;
    const nothing = () => h(".card", empty("flag", t("page.history.empty"), linkButton(t("ui.menu.new"), "new", { kind: "primary", icon: "plus" })));
    const rows = () => h("ul.list.links", waiting.map((game) => gameRow(game, takeUpButton(game))));
    const isEmpty = games.length === 0;
    refill(waitingCard, waiting, () => waiting.length > 0 && card(t("page.history.waiting"), rows()));
    refill(leadersCard, [leaders, isEmpty], () => !isEmpty && card(t("page.history.leaders"), leaderboard(leaders)));
    refill(gamesCard, [games, page.more], () => (isEmpty ? nothing() : card(t("page.history.games"), pastGames(page))));
    refill(dieCard, [faces, isEmpty], () => !isEmpty && card(t("page.die"), verdict(fair), faces.some(Boolean) && tally(faces)));
    for (const part of parts) part.hidden = !part.firstChild;
  }

  /** @param {string} wanted */
  async function refetch(wanted) {
    const page = await get("/api/history").catch(() => null);
    if (mark !== wanted) return;
    if (page) draw(page);
    else mark = ""; // The next state tries again.
  }

  draw(first);
  fill(body, parts);
  const stop = watch("state", (state) => {
    if (markOf(state) === mark) return;
    mark = markOf(state);
    clearTimeout(timer);
    // A win is not given away before the lights have shown it.
    const showing = state.last.kind === "step" ? Math.max(0, state.last.seconds - elapsed()) : 0;
    timer = setTimeout(refetch, 1000 * showing, mark);
  });
  return together(stop, () => clearTimeout(timer));
}

/** @param {HTMLElement} element @param {string} rest */
export function mount(element, rest) {
  if (rest) return mountPastGame(element, rest);
  const { body } = frame(element, t("ui.menu.history"));
  const mark = markOf(live.state);
  return load(body, () => get("/api/history"), (page) => follow(body, page, mark));
}
