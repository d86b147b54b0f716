// One game of the history: how it ended, and every roll of it on the board that it was played on.

import { complain, remove } from "../api.js";
import { chip } from "../badge.js";
import { createBoard } from "../board.js";
import { arrowButton, button, confirmed } from "../controls.js";
import { dieFace } from "../die.js";
import { fill, h, prefersStillness, refill } from "../dom.js";
import { missedQuestions, resultsTable } from "../game/results.js";
import { act, live } from "../live.js";
import { go } from "../router.js";
import { isRunning } from "../seats.js";
import { language, say, t } from "../text.js";
import { toast } from "../toast.js";
import { createChart, getGame } from "./chart.js";
import { download } from "./files.js";
import { card, frame, load, patiently } from "./frame.js";
import { tally } from "./tally.js";

const ROLL_MS = 1100;

/** @param {GameSummary} game */
export function whenPlayed({ started_at, rolls }) {
  const length = t("page.history.rolls", { count: rolls });
  if (started_at === null) return length;
  // The phone's region knows whether the day or the month comes first.
  const locale = navigator.languages.find((tag) => /^(\w+)-[A-Z]{2}$/.exec(tag)?.[1] === language()) ?? language();
  const date = new Date(1000 * started_at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  return `${date} · ${length}`;
}

/** @param {GameSummary} game */
export function outcome({ status, players, ranking }) {
  if (status === "playing") return chip("play", t("page.history.playing"));
  if (ranking.length === 0 && status === "finished") return chip("flag", t("ui.draw"));
  if (ranking.length === 0) return chip("pause", t("page.history.unfinished"));
  return chip("trophy", h("span.name", t("page.history.won", players[ranking[0]])), "good victor");
}

/** @param {PastGame} game @param {BoardView} board @param {(roll: number) => void} onstep */
function createReplay({ players, turns }, board, onstep) {
  const last = turns.length - 1;
  const [die, counter, story] = [h(".replay-die"), h("b"), h("p.small")];
  const told = h(".row.nowrap.replay-story", { role: "status" }, die, h(".grow", counter, story));
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": t("page.chart.roll"), oninput: () => pick(slider.valueAsNumber) });
  const playButton = h(".grow.stack");
  let [roll, timer] = [0, 0];

  /** @param {number} wanted */
  function show(wanted) {
    roll = Math.min(last, Math.max(0, wanted));
    const { places, player, faces, says } = turns[roll];
    board.show(players, places, { active: player });
    fill(die, roll ? faces.map(dieFace) : dieFace());
    fill(counter, roll ? t("page.replay.roll", { roll, last }) : t("page.chart.start"));
    fill(story, roll ? says.map(say).join(" ") : t("page.replay.how"));
    slider.value = String(roll);
    slider.setAttribute("aria-valuetext", counter.textContent);
    onstep(roll);
    if (roll === last) setPlaying(false);
  }

  /** @param {boolean} isOn */
  function setPlaying(isOn) {
    clearInterval(timer);
    if (isOn) show(roll === last ? 0 : roll + 1);
    timer = isOn && roll < last ? setInterval(() => show(roll + 1), ROLL_MS) : 0;
    const isPlaying = timer !== 0;
    // A screen reader could not keep up with the rolls.
    told.setAttribute("aria-live", isPlaying ? "off" : "polite");
    const look = { kind: "primary", icon: isPlaying ? "pause" : "play", "data-key": "play" };
    refill(playButton, isPlaying, () => button(t(isPlaying ? "ui.pause" : "page.replay.play"), () => setPlaying(!isPlaying), look));
  }

  /** @param {number} wanted */
  function pick(wanted, { reveal = false } = {}) {
    setPlaying(false);
    show(wanted);
    if (!reveal) return;
    slider.focus({ preventScroll: true });
    element.scrollIntoView({ behavior: prefersStillness() ? "auto" : "smooth" });
  }

  const back = arrowButton("back", t("page.replay.previous"), () => pick(roll - 1));
  const buttons = h(".row.nowrap", back, playButton, arrowButton("next", t("page.replay.next"), () => pick(roll + 1)));
  const element = h(".beside.replay", board.element, h(".stack", h(".stack.tight", slider, buttons), told));
  return { element, pick, stop: () => clearInterval(timer) };
}

/** A host's button that puts an unfinished game back on the table. @param {GameSummary} game */
export function takeUpButton({ id, title, can_resume }) {
  async function takeUp() {
    if (isRunning(live.state) && !(await confirmed(t("ui.resume"), t("ui.setup.replace")))) return;
    if (await act(`/api/history/${id}/resume`)) go("");
  }
  const look = { kind: "primary", icon: "play", "aria-label": `${t("ui.resume")}: ${say(title)}`, "data-key": `resume-${id}` };
  return live.me.host && can_resume && button(t("ui.resume"), patiently(takeUp), look);
}

/** @param {GameSummary} game */
function keepOrDelete({ id, status }) {
  async function forget() {
    if (!(await confirmed(t("page.history.delete"), t("page.history.delete.sure"), t("page.delete")))) return;
    if (!(await remove(`/api/history/${id}`))) return;
    toast(t("page.history.deleted"));
    go("history");
  }
  const save = () => download(`/api/history/${id}/record`, `game-${id}.json`).catch(complain);
  return h(
    ".actions",
    button(t("page.history.record"), patiently(save), { icon: "download" }),
    live.me.host && status !== "playing" && button(t("page.history.delete"), forget, { icon: "trash", kind: "danger" }),
  );
}

/** @param {HTMLElement} element @param {string} id */
export function mountPastGame(element, id) {
  const { heading, body } = frame(element, t("ui.menu.history"), "history");
  const board = createBoard();

  async function fetchGame() {
    const game = await getGame(id);
    await board.load(`?id=${game.id}`);
    return game;
  }

  return load(body, fetchGame, (game) => {
    const { ranking, results, rolls } = game;
    const chart = createChart(game, (...picked) => replay.pick(...picked));
    const replay = createReplay(game, board, chart.point);
    const ending = h(".row.spread", outcome(game), h("span.muted.small", whenPlayed(game)));
    replay.pick(0);
    fill(heading, say(game.title));
    fill(
      body,
      h("section.card.stack", ending, resultsTable(results, ranking), takeUpButton(game), missedQuestions(game.id, results)),
      rolls > 0 && card(t("page.replay"), replay.element),
      card(t("ui.finish.race"), chart.element),
      rolls > 0 && card(t("page.die.game"), tally(game.faces)),
      keepOrDelete(game),
    );
    return replay.stop;
  });
}
