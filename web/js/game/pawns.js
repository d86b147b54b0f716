// With real pawns: which must go where, in words and on the board, and the button that lets a bot go on.

import { button } from "../controls.js";
import { h, refill, svg } from "../dom.js";
import { takesTaps, takeTurn } from "../live.js";
import { say, t } from "../text.js";
import { route } from "./marks.js";

/** Whether a bot is waiting to hear that the pawns have been moved. @param {View} view */
export const waitsForPawns = ({ state, playing, actor }) =>
  !playing && actor !== null && !state.paused && state.pawn_moves.length > 0 && Boolean(state.players[actor].bot);

/** @param {BoardView} board */
export function createPawns(board) {
  const [element, marks] = [h(".pawns"), svg("g")];
  board.under.append(marks);

  /** @param {State} state @param {PawnMove} move */
  function words({ players }, { player, source, target }) {
    const [from, to] = [source, target].map((space) => say(board.data?.about[space ?? ""]?.label));
    return t("ui.pawns.move", { name: players[player].name, from, to });
  }

  /** @param {PawnMove} move */
  function mark({ source, target }) {
    const [from, to] = [source, target].map((space) => board.data?.points[space ?? ""]);
    return from && to && route([from, to], 0.3, { class: "picked pawn" });
  }

  /** @param {View} view @param {boolean} mayTap */
  function update(view, mayTap) {
    const { state } = view;
    const moves = view.playing || !board.data ? [] : state.pawn_moves;
    const lines = moves.some(({ source }) => source === null) ? [t("ui.pawns.set_out")] : moves.map((move) => words(state, move));
    const asks = mayTap && waitsForPawns(view);
    const look = { kind: "primary big", icon: "check", disabled: !takesTaps(), "data-key": "moved" };
    refill(element, [lines, asks && state.version, takesTaps()], () => [
      lines.length > 0 && h("p.small", lines.join(" ")),
      asks && button(t("ui.pawns.moved"), () => takeTurn(state, "/api/moved"), look),
    ]);
    refill(marks, [moves, board.data?.art], () => moves.map(mark));
  }

  return { element, update };
}
