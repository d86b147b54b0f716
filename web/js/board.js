// The board's picture with the pieces on it.
//
//   const board = createBoard();               put board.element in the page
//   await board.load("?id=12");                a query of /api/board; then board.data is its answer
//   board.show(players, places);               as in the state, or in a turn of the history
//
// `board.under` and `board.over` are SVG groups below and above the pieces, measured in LED pitches.

import { get, LONG_PATIENCE_MS } from "./api.js";
import { shapeOf } from "./badge.js";
import { h, refill, svg } from "./dom.js";
import { language, t } from "./text.js";

const RETRY_MS = 1000;
const REACH = 0.4;
const PIECE_SCALE = 0.039;
/** A piece grows with its space, up to this many LEDs across. */
const LARGEST_PIECE = 1.35;

/** @param {number} from @param {number} to @param {number} share */
const between = (from, to, share) => from + (to - from) * share;

/**
 * The attributes of a rectangle round a space, with a `margin` in LED pitches.
 * @param {Board} board @param {string} space
 */
export function outline({ points, sizes }, space, margin = 0) {
  const [width, height] = sizes[space].map((leds) => leds + 2 * margin);
  return { x: points[space][0] - width / 2, y: points[space][1] - height / 2, width, height };
}

/** @param {Board} board @param {string} space */
const pieceSize = ({ sizes }, space) => Math.min(LARGEST_PIECE, ...sizes[space]);

/**
 * Pieces that share a space stand in a ring, so that none is hidden.
 * @param {Board} board @param {string} space @param {number} index @param {number} count
 */
function huddle(board, space, index, count) {
  const [[x, y], size] = [board.points[space], pieceSize(board, space)];
  if (count === 1) return { x, y, size };
  const angle = 2 * Math.PI * (index / count - 0.375);
  const [across, down] = board.sizes[space].map((leds) => Math.min(leds, 2.4) * (count > 4 ? 0.38 : 0.28));
  return { x: x + across * Math.cos(angle), y: y + down * Math.sin(angle), size: size * (count > 4 ? 0.55 : 0.72) };
}

/**
 * A team's own spaces, washed with its colour. The printed board cannot know who will choose which.
 * @param {Board} board
 * @param {string[]} colors
 */
function tints(board, colors) {
  const rx = board.shape === "grid" ? 0.14 : 0.46;
  return board.homes.slice(0, colors.length).map(({ yard, way }, player) => {
    const patches = [...yard, ...way].map((space) => svg("rect", { ...outline(board, space, -0.04), rx }));
    return svg("g.home", { fill: colors[player], stroke: colors[player] }, patches);
  });
}

/** A list of pieces for each player. @param {Player[]} players @param {string[][]} places */
function makePieces(players, places) {
  /** @param {number} player */
  const parts = (player) => [svg("circle.halo", { r: 18 }), svg("ellipse.shadow", { cy: 10, rx: 12, ry: 5 }), shapeOf(players[player])];
  return places.map((team, player) => team.map(() => svg("g.piece", { "data-player": player }, parts(player))));
}

export function createBoard() {
  const art = h("img", { alt: "", draggable: "false", hidden: true });
  const [under, layer, over] = [svg("g"), svg("g"), svg("g")];
  const homes = svg("g.homes");
  const overlay = svg("svg", { "aria-hidden": true }, homes, under, layer, over);
  const element = h(".board", { role: "img", "aria-label": t("ui.board") }, art, overlay);
  /** @type {SVGElement[][]} */
  let pieces = [];
  /** @type {[Player[], string[][], Moving] | undefined} */
  let shown;
  /** @type {Promise<Board>} */
  let loading;

  // A picture that was lost with the Wi-Fi is asked for again.
  art.onload = () => (art.hidden = false);
  art.onerror = () => {
    art.hidden = true;
    setTimeout(() => element.isConnected && art.setAttribute("src", art.src), RETRY_MS);
  };

  /** @param {string[]} path @param {number} progress */
  function onPath(path, progress) {
    const along = progress * (path.length - 1);
    const leg = Math.min(Math.floor(along), path.length - 2);
    const [from, to] = [path[leg], path[leg + 1]].map((space) => board.data.points[space]);
    const share = along - leg;
    const lift = Math.sin(Math.PI * share);
    const height = Math.min(1.2, 0.25 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    const eased = share * share * (3 - 2 * share);
    return {
      x: between(from[0], to[0], eased),
      y: between(from[1], to[1], eased) - lift * height,
      size: between(pieceSize(board.data, path[leg]), pieceSize(board.data, path[leg + 1]), eased) + 0.3 * lift,
    };
  }

  const board = {
    element,
    under,
    over,
    /** This is null until `load` has finished. */
    data: /** @type {Board} */ (/** @type {unknown} */ (null)),

    /** The space that is nearest to a tap, if any is within reach. @param {MouseEvent} event @returns {string | undefined} */
    spaceAt({ clientX, clientY }) {
      if (!board.data) return undefined;
      const { points, sizes, size } = board.data;
      const box = element.getBoundingClientRect();
      const [x, y] = [clientX - box.left, clientY - box.top].map((along) => (along / box.width) * size);
      /** From the space's edge, and less than 0 inside it. @param {string} space */
      const distance = (space) => Math.max(...[x, y].map((at, way) => Math.abs(points[space][way] - at) - sizes[space][way] / 2));
      return Object.keys(points)
        .filter((space) => distance(space) < REACH)
        .sort((one, other) => distance(one) - distance(other))[0];
    },

    async load(query = "") {
      const mine = (loading = get(`/api/board${query}`, query ? LONG_PATIENCE_MS : undefined));
      const data = await mine;
      if (mine !== loading) return;
      board.data = data;
      art.src = `${data.art}${data.art.includes("?") ? "&" : "?"}language=${language()}`;
      overlay.setAttribute("viewBox", `0 0 ${data.size} ${data.size}`);
      if (shown) board.show(...shown);
    },

    /**
     * `motions` are a beat's, `progress` (0 to 1) of the way along. `active` is the player to mark.
     * @param {Player[]} players
     * @param {string[][]} places
     * @param {Moving} [moving]
     */
    show(players, places, { motions = [], progress = 0, active = null } = {}) {
      shown = [players, places, { motions, progress, active }];
      if (!board.data) return;
      const colors = players.map((player) => player.color);
      refill(layer, [colors, places.map((team) => team.length)], () => (pieces = makePieces(players, places)));
      refill(homes, [board.data.art, colors], () => tints(board.data, colors));
      /** @type {Map<string, SVGElement[]>} */
      const crowds = new Map();
      /** @param {Element} node @param {{ x: number, y: number, size: number }} spot */
      const put = (node, { x, y, size }) =>
        node.setAttribute("transform", `translate(${x} ${y}) scale(${size * PIECE_SCALE})`);
      /** @param {string} space */
      const isKnown = (space) => space in board.data.points;
      places.forEach((team, player) => {
        team.forEach((space, piece) => {
          const node = pieces[player][piece];
          const path = motions.find((motion) => motion.player === player && motion.piece === piece)?.path ?? [];
          node.dataset.space = space;
          node.classList.toggle("active", player === active);
          node.style.display = isKnown(space) ? "" : "none";
          if (path.length > 1 && path.every(isKnown)) {
            put(node, onPath(path, progress));
            if (motions.length === 1 && node.nextSibling) layer.append(node);
          } else if (isKnown(space)) {
            crowds.set(space, [...(crowds.get(space) ?? []), node]);
          }
        });
      });
      for (const [space, crowd] of crowds) {
        crowd.forEach((node, index) => put(node, huddle(board.data, space, index, crowd.length)));
      }
    },
  };
  return board;
}
