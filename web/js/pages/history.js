// Past games, the family's leaderboard and the tally of faces. `#/history/12` is one game.

import { complain, get } from "../api.js";
import { badge } from "../badge.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { say, t } from "../text.js";
import { card, empty, frame, linkRow, load, patiently } from "./frame.js";
import { mountGame, outcome, whenPlayed } from "./past-game.js";
import { tally } from "./tally.js";

const FIRST_FEW = 5;

/** @param {Leader[]} leaders */
function leaderboard(leaders) {
  if (leaders.length === 0) return h("p.muted", t("page.history.no_leaders"));
  /** @param {Leader} leader */
  const row = ({ name, games, wins }) => {
    const place = 1 + leaders.findIndex((other) => other.wins === wins);
    const medal = h("span.medal", { "data-place": wins > 0 && place }, String(place));
    return h("tr", h("th", { scope: "row" }, h(".row.nowrap", medal, h("bdi.name", name))), h("td", h("b", String(wins))), h("td", String(games)));
  };
  const heads = ["ui.result.player", "page.history.wins", "page.history.played"].map((key) => h("th", { scope: "col" }, t(key)));
  const rows = h("tbody", leaders.slice(0, FIRST_FEW).map(row));
  const showAll = () => {
    fill(rows, leaders.map(row));
    everyone.remove();
    table.focus();
  };
  const everyone = button(t("page.history.everyone"), showAll);
  const table = h("table.results.leaders", { tabindex: -1 }, h("thead", h("tr", heads)), rows);
  return [table, leaders.length > FIRST_FEW && everyone];
}

/** @param {GameSummary} game */
function gameRow(game) {
  const team = h(".row.line-up", game.players.map(badge), h("span.sr-only", game.players.map(({ name }) => name).join(", ")));
  return h("li", linkRow(`history/${game.id}`, null, say(game.title), h("span.muted.small", whenPlayed(game)), h(".row", team, outcome(game))));
}

/** @param {HistoryPage} page */
function pastGames({ games, more }) {
  const list = h("ul.list.links", games.slice(0, FIRST_FEW).map(gameRow));
  let waiting = games.slice(FIRST_FEW);
  let oldest = games.at(-1)?.id;

  async function showMore() {
    if (waiting.length === 0) {
      const page = await get(`/api/history?before=${oldest}`).catch(complain);
      if (!page) return;
      [waiting, more, oldest] = [page.games, page.more, page.games.at(-1)?.id];
    }
    const rows = waiting.splice(0).map(gameRow);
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
  return h("p.notice", { class: tone }, icon(picture), h("b", t(`page.die.${key}`)));
}

/** @param {HistoryPage} page */
function overview(page) {
  if (page.games.length === 0) {
    return h(".card", empty("flag", t("page.history.empty"), h("a.button.primary", { href: "#/new" }, icon("plus"), t("ui.menu.new"))));
  }
  return [
    card(t("page.history.leaders"), leaderboard(page.leaderboard)),
    card(t("page.history.games"), pastGames(page)),
    card(t("page.die"), verdict(page.fair), page.faces.some(Boolean) && tally(page.faces)),
  ];
}

/** @param {HTMLElement} element @param {string} rest */
export async function mount(element, rest) {
  if (rest) return mountGame(element, rest);
  const { body } = await frame(element, t("ui.menu.history"));
  return load(body, () => get("/api/history"), (page) => fill(body, overview(page)));
}
