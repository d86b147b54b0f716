// One line for each player, over the rolls of a game. It is drawn anew for each width, so its text keeps its size.

import { shapeOf } from "../badge.js";
import { fill, h, range, svg } from "../dom.js";
import { t } from "../text.js";

/**
 * @typedef {object} Plotted
 * @property {Player[]} players
 * @property {Course["win"]} rows
 * @property {[number, string][]} levels
 * @property {string} label
 * @property {number | null} [turn]
 * @property {(roll: number) => void} [onpick]
 */

const USUAL_TEXT_PIXELS = 17;
const MARGIN = { left: 50, right: 16, top: 14, bottom: 26 };
const PIXELS_BETWEEN_SHAPES = 90;
const PIXELS_BETWEEN_TICKS = 52;
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

/**
 * `rows[roll][player]` runs from 0 to 1, and `levels` are the heights to rule, as [height, label]; the last is the top.
 * A row that is null is not known, and leaves a gap. `turn` is a roll to flag. `onpick(roll)` hears of taps.
 * @param {Plotted} plotted
 */
export function createPlot({ players, rows, levels, label, turn = null, onpick }) {
  const picture = svg("svg", { "aria-hidden": true });
  const element = h(".plot", { role: "img", "aria-label": label }, picture);
  const cursor = svg("line.plot-cursor");
  const last = rows.length - 1;
  const [top] = levels[levels.length - 1];
  let width = 0;
  let height = 0;
  /** @type {number | null} */
  let pointedAt = null;
  const span = () => width - MARGIN.left - MARGIN.right;
  /** @param {number} roll */
  const x = (roll) => MARGIN.left + (span() * roll) / last;
  /** @param {number} share */
  const y = (share) => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - share / top);

  function axes() {
    const step = STEPS.find((each) => (span() * each) / last >= PIXELS_BETWEEN_TICKS) ?? last;
    /** @param {[number, string]} level */
    const rule = ([share, name]) => [
      svg("line.plot-rule", { x1: x(0), x2: x(last), y1: y(share), y2: y(share) }),
      svg("text.plot-level", { x: x(0) - 6, y: y(share) + 4 }, name),
    ];
    /** @param {number} index */
    const tick = (index) => svg("text", { x: x(index * step), y: height - 3 }, index ? String(index * step) : t("page.chart.roll"));
    return [levels.map(rule), range(Math.floor(last / step) + 1).map(tick)];
  }

  /** @param {Player} player @param {number} index */
  function line(player, index) {
    /** @type {string[][]} */
    const stretches = [];
    rows.forEach((row, roll) => {
      if (row && !rows[roll - 1]) stretches.push([]);
      if (row) stretches.at(-1)?.push(`${x(roll).toFixed(1)},${y(row[index]).toFixed(1)}`);
    });
    return stretches.map((points) => svg("polyline.plot-line", { points: points.join(" "), "data-color": player.color_name }));
  }

  /** @param {number} index @param {number} roll @param {number} scale */
  function shape(index, roll, scale) {
    return svg("g", { transform: `translate(${x(roll)} ${y(rows[roll]?.[index] ?? 0)}) scale(${scale})` }, shapeOf(players[index]));
  }

  /**
   * The players take turns along the width, so that lines which run together still show every shape.
   * @param {number} index
   */
  function shapesAlong(index) {
    const count = Math.max(1, Math.round(span() / Math.max(PIXELS_BETWEEN_SHAPES, 20 * players.length)));
    const rolls = range(count).map((part) => Math.round((last * (part + (index + 0.5) / players.length)) / count));
    return [...new Set(rolls)].filter((roll) => rows[roll]).map((roll) => shape(index, roll, 0.5));
  }

  /** The leader is drawn last, so that a close second never hides the winner. */
  function shapesAtEnd() {
    const atEnd = rows[last];
    if (!atEnd) return [];
    const order = range(players.length).sort((one, other) => atEnd[one] - atEnd[other]);
    return order.map((index) => shape(index, last, 0.75));
  }

  /** @param {number} roll */
  function flag(roll) {
    const [left, right] = [x(roll - 1), x(roll)];
    return [
      svg("rect.plot-turn", { x: left - 3, y: y(top), width: right - left + 6, height: y(0) - y(top), rx: 3 }),
      svg("path.plot-flag", { d: `M${right} ${y(0)}V1h14l-4 5 4 5h-14` }),
    ];
  }

  /** @param {number | null} roll */
  function point(roll) {
    pointedAt = roll;
    cursor.style.display = roll === null ? "none" : "";
    if (roll === null) return;
    for (const [name, value] of Object.entries({ x1: x(roll), x2: x(roll), y1: y(0) + 5, y2: y(top) - 5 })) cursor.setAttribute(name, String(value));
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    const zoom = parseFloat(getComputedStyle(element).fontSize) / USUAL_TEXT_PIXELS;
    [width, height] = [contentRect.width / zoom, contentRect.height / zoom];
    if (!(span() > 0)) return;
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(picture, axes(), turn !== null && flag(turn), cursor, players.map(line), range(players.length).map(shapesAlong), shapesAtEnd());
    point(pointedAt);
  });
  observer.observe(element);

  element.addEventListener("click", ({ clientX }) => {
    const box = element.getBoundingClientRect();
    const share = (((clientX - box.left) / box.width) * width - MARGIN.left) / span();
    onpick?.(Math.round(last * Math.min(1, Math.max(0, share))));
  });

  return { element, point };
}
