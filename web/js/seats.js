// Which controls this phone is offered. The table has the last word on each.

import { live } from "./live.js";

/** @param {Seated} seat */
export const holds = (seat) => live.me.joined && seat.phone === live.me.id;
/** @param {Player} seat */
const helps = (seat) => !seat.phone && (live.me.host || (live.me.joined && seat.helper === live.me.id));
/** @param {Player} seat */
export const mayActFor = (seat) => !seat.bot && (holds(seat) || helps(seat));
/** @param {Player} seat */
export const mayManage = (seat) => live.me.host || holds(seat) || helps(seat);
/** A guest speaks for those at its own phone, and for those who have none. @param {Seated} person */
export const speaksFor = (person) => live.me.host || !person.phone || holds(person);
/** @param {State} state */
export const isRunning = (state) => state.position !== null && state.position.turn !== null;
/** @param {State} state */
export const mayStartGame = (state) => live.me.host || (live.me.joined && !state.table.in_use);

/** A name without the differences that come from keyboards, much as the table sees it. @param {string} name */
const nameKey = (name) =>
  name.replace(/[‘’ʼ´`]/g, "'").normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
/** @param {string} one @param {string} other */
export const sameName = (one, other) => nameKey(one) === nameKey(other);
