// Which controls this phone is offered. The table has the last word on each.

import { live } from "./live.js";

/** @param {Seated} seat */
export const holds = (seat) => live.me.joined && seat.phone === live.me.id;
/** @param {Player} seat */
export const mayActFor = (seat) => !seat.bot && (holds(seat) || (live.me.host && !seat.phone));
/** @param {Player} seat */
export const mayManage = (seat) => live.me.host || holds(seat);
/** @param {State} state */
export const isRunning = (state) => state.position !== null && state.position.turn !== null;
/** @param {State} state */
export const mayStartGame = (state) => live.me.host || (live.me.joined && !isRunning(state));
/** @param {string} one @param {string} other */
export const sameName = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
