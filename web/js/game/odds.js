// Fetches the chances of winning while somebody is looking. The table stops working them out when nobody asks.

import { get } from "../api.js";
import { live } from "../live.js";
import { isRunning } from "../seats.js";
import { percent } from "../text.js";

const POLL_MS = 400;

/**
 * A chance in whole per cent. Only a game that is decided shows 0 % or 100 %: 0.002 is "< 1 %".
 * @param {number} chance
 */
export function chanceText(chance) {
  if (chance > 0 && chance < 0.01) return `<\u00a0${percent(0.01)}`;
  if (chance < 1 && chance > 0.99) return `>\u00a0${percent(0.99)}`;
  return percent(chance);
}

/** @param {() => void} onChange */
export function followOdds(onChange) {
  /** @type {{ version: number, game: number | null, odds: Chances | null }[]} */
  let known = [];
  let asking = false;

  async function look() {
    const { state } = live;
    const isWanted = state.table.show_odds && isRunning(state) && !document.hidden && live.connected;
    if (!isWanted || asking || known.at(-1)?.version === state.version) return;
    asking = true;
    const answer = await get("/api/odds").catch(() => null);
    asking = false;
    if (!timer || !answer?.odds || answer.version !== state.version) return;
    known = [...known.slice(-3), { ...answer, game: state.game_id }];
    onChange();
  }

  /** @type {number | undefined} */
  let timer = setInterval(look, POLL_MS);
  return {
    /**
     * The newest odds that give nothing away.
     * @param {View} view
     */
    shown({ state, settled }) {
      if (!state.table.show_odds || !settled) return null;
      return known.findLast(({ version, game }) => game === state.game_id && version <= settled.version)?.odds;
    },
    stop() {
      clearInterval(timer);
      timer = undefined;
    },
  };
}
