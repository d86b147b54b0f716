// Changes the table's settings from a host's phone.

import { field } from "../controls.js";
import { fill, h } from "../dom.js";
import { act, live, watch } from "../live.js";
import { percent } from "../text.js";

/**
 * Keeps `draw` up to date with the table's settings, and gives the way to change them.
 * Changes go one after another, so that the last one stands. A refused one springs back.
 * @param {(table: TableState, refusals: number) => unknown} draw
 */
export function tableSettings(draw) {
  let [refusals, sending, unanswered] = [0, Promise.resolve(), 0];
  /** @param {State} state */
  const redraw = ({ table }) => unanswered === 0 && draw(table, refusals);

  /** @param {Partial<TableState>} values */
  function change(values) {
    unanswered += 1;
    sending = sending.then(async () => {
      const state = await act("/api/settings", values);
      unanswered -= 1;
      refusals += state ? 0 : 1;
      // Once the stream has this change, it may also have a later one from another phone.
      const isStreamed = JSON.stringify({ ...live.state.table, ...values }) === JSON.stringify(live.state.table);
      redraw(state && !isStreamed ? state : live.state);
    });
    return sending;
  }

  return { change, start: () => watch("state", redraw) };
}

/**
 * A slider up to 100 %, with its value beside its label.
 * @param {string} label @param {{ min: number, step: number }} range @param {(value: number) => unknown} onchange
 */
export function percentSlider(label, range, onchange) {
  const level = h("span.muted", { "aria-hidden": true });
  const showLevel = () => fill(level, percent(slider.valueAsNumber / 100));
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", max: 100, ...range, oninput: showLevel, onchange: () => onchange(slider.valueAsNumber) });

  /** @param {number} value */
  function show(value) {
    if (!slider.matches(":active")) slider.value = String(value);
    showLevel();
  }

  return { element: field(h("span.row.spread", label, level), slider), show };
}
