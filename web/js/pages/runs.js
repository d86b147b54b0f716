// The sums behind mapping a strip. A map here is { LED index: [space, …] }, and is never changed in place.

import { range } from "../dom.js";

/** @typedef {Record<string, string[]>} LedMap */

/**
 * The ways from one space to another: none off a line, one along it, two round a ring. The likelier for `leds` LEDs is first.
 * @param {string[]} line
 * @param {string} from
 * @param {string} to
 * @param {number} leds
 * @param {boolean} isRing
 */
export function waysBetween(line, from, to, leds, isRing) {
  const [start, end] = [line.indexOf(from), line.indexOf(to)];
  if (start < 0 || end < 0) return [];
  /** @param {number} index */
  const wrapped = (index) => (index + line.length) % line.length;
  /** @param {number} step */
  const walk = (step) => range(wrapped((end - start) * step) + 1).map((index) => line[wrapped(start + step * index)]);
  if (!isRing || start === end) return [walk(end < start ? -1 : 1)];
  /** @param {string[]} way */
  const misfit = ({ length }) => (leds % length ? line.length : 0) + Math.abs(leds - length) / leds;
  return [walk(1), walk(-1)].sort((one, other) => misfit(one) - misfit(other));
}

/**
 * Shares the LEDs from `first` to `last` evenly among the spaces of `way`. With too few, neighbours share one.
 * @param {number} first
 * @param {number} last
 * @param {string[]} way
 */
export function spread(first, last, way) {
  const count = Math.abs(last - first) + 1;
  const parts = Math.max(count, way.length);
  /** @type {LedMap} */
  const map = {};
  for (let part = 0; part < parts; part++) {
    const led = first + Math.sign(last - first) * Math.floor((part * count) / parts);
    (map[led] ??= []).push(way[Math.floor((part * way.length) / parts)]);
  }
  return map;
}

/**
 * From { space: [LED, …] }, as the table keeps it.
 * @param {Record<string, number[]>} spaces
 */
export function byLed(spaces) {
  /** @type {LedMap} */
  const map = {};
  for (const [space, leds] of Object.entries(spaces)) leds.forEach((led) => (map[led] ??= []).push(space));
  return map;
}

/** @param {LedMap} map */
export function bySpace(map) {
  /** @type {Record<string, number[]>} */
  const spaces = {};
  for (const [led, names] of Object.entries(map)) names.forEach((space) => (spaces[space] ??= []).push(Number(led)));
  return spaces;
}
