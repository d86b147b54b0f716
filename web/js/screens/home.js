// A wide screen on the table's own machine is the table itself when there are no LEDs. Anything else is a phone.

import { live } from "../live.js";
import { mount as mountPhone } from "./play.js";

/** @param {HTMLElement} element */
export async function mount(element) {
  if (live.me.screen) return (await import("./tv.js")).mount(element);
  const isTable =
    live.me.at_table &&
    live.me.host &&
    live.state.table.on_screen &&
    matchMedia("(min-width: 800px) and (min-height: 500px)").matches;
  return (isTable ? (await import("./table.js")).mount : mountPhone)(element);
}
