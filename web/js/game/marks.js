// What the lights add to the printed board: the die, the players' lamps, blockades, turns to wait and the countdown.

import { outline } from "../board.js";
import { PIPS } from "../die.js";
import { range, refill, svg } from "../dom.js";

/** Puts shapes that are measured in hundredths of an LED pitch at a point. @param {Point} point @param {...Child} shapes */
const at = ([x, y], ...shapes) => svg("g", { transform: `translate(${x} ${y}) scale(.01)` }, shapes);
/** @param {number} side */
const square = (side) => ({ x: -side / 2, y: -side / 2, width: side, height: side });

/** A dotted line along the `points`, with a disc where it starts. @param {Point[]} points @param {number} radius @param {Attributes} attributes */
export function route(points, radius, attributes) {
  const [cx, cy] = points[0];
  const line = () => svg("polyline", { points: points.join(" ") });
  return svg("g.route", attributes, line(), line(), svg("circle", { cx, cy, r: radius }));
}

/** One step of the countdown, with the game's own picture. @param {Point} point @param {string} picture */
function overrun(point, picture) {
  const figure = svg("image.countdown-step", { href: `/api/pictures/${picture}.svg`, ...square(110) });
  return at(point, svg("rect.overrun", { ...square(96), rx: 22 }), figure);
}

/**
 * A blob for each turn still to wait. A number would look like a move's.
 * @param {{ point: Point, turns: number }} wait
 */
function blobs({ point, turns }) {
  const row = range(turns).map((index) => svg("circle", { cx: 32 * index - 16 * (turns - 1), cy: 36, r: 16 }));
  return at(point, svg("g.wait-count", row));
}

/** @param {Board} board @param {View} view */
function waits({ points }, { settled, places }) {
  if (!settled) return [];
  const counts = settled.waits.flatMap((team, player) =>
    team.map((turns, piece) => {
      const space = places[player][piece];
      return { point: points[space], turns: space === settled.places[player][piece] ? turns : 0 };
    }),
  );
  return counts.filter(({ point, turns }) => point && turns);
}

/** @param {Board} board @param {State | null} settled */
function countedDown({ zombies: steps }, settled) {
  // The small amount keeps a rounding error from bringing a step early.
  return steps.slice(0, Math.ceil((settled?.overrun ?? 0) * steps.length - 1e-9));
}

/**
 * A board shows a roll as pips, on nine points for each die, or else counts it along a row of points.
 * @param {Board} board
 * @param {View} view
 */
function pips({ dice }, { state: { roll }, tumbling }) {
  const cells = (roll && !tumbling && dice[roll.player]) || [];
  if (!roll || cells.length !== 9 * roll.faces.length) return cells.slice(0, roll?.face);
  return roll.faces.flatMap((face, die) => PIPS[face].map((cell) => cells[9 * die + cell]));
}

/** @param {BoardView} board */
export function createMarks(board) {
  const [below, lights, above] = [svg("g"), svg("g"), svg("g")];
  board.under.prepend(below, lights);
  board.over.prepend(above);

  /** @param {View} view */
  function update(view) {
    const { data } = board;
    if (!data) return;
    const { state, settled, actor } = view;
    const walls = (settled?.blockades ?? []).filter((space) => space in data.points).map((space) => outline(data, space, 0.04));
    const [steps, counts, lit] = [countedDown(data, settled), waits(data, view), pips(data, view)];
    const lamps = data.lamps?.slice(0, state.players.length) ?? [];
    /** @param {Point} point */
    const pip = (point) => at(point, svg("circle.lit.pip", { r: 27 }));
    /** @param {Point} point @param {number} player */
    const lamp = ([x, y], player) =>
      at([x, y - 0.06], svg("circle.lit", { r: player === actor ? 25 : 15, fill: state.players[player].color }));
    const picture = settled?.countdown?.picture ?? "";
    refill(below, [walls, steps], () => [walls.map((wall) => svg("rect.blockade", { ...wall, rx: 0.14 })), steps.map((point) => overrun(point, picture))]);
    refill(lights, [lit, lamps, actor, state.version], () => [lit.map(pip), lamps.map(lamp)]);
    refill(above, counts, () => counts.map(blobs));
  }

  return { update };
}
