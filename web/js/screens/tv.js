// The big screen: the game for the whole room, with nothing to press.

import { onResize, partOf, together } from "../dom.js";
import { mountGame } from "../game/game.js";
import { createInvite } from "../game/invite.js";

const SMALLEST_FIT = 0.45;

/** @param {HTMLElement} element */
export function mount(element) {
  const invite = createInvite();
  let fit = 1;
  let fittedFor = "";

  // Nobody scrolls a TV, so the text shrinks until all of it fits. It grows back only for a new scene, or it would jitter.
  function shrink() {
    const screen = partOf(element, ".game");
    const scene = [
      screen.dataset.phase,
      screen.querySelectorAll(".seat").length,
      invite.element.hidden,
      innerHeight,
    ].join();
    if (scene !== fittedFor) fit = 1;
    fittedFor = scene;
    const overflows = () => partOf(screen, ".side").getBoundingClientRect().bottom + scrollY > innerHeight - 10;
    screen.style.setProperty("--fit", String(fit));
    while (fit > SMALLEST_FIT && overflows()) screen.style.setProperty("--fit", String((fit -= 0.04)));
    const [room, chart] = [".stage", ".race"].map((part) => partOf(screen, part).offsetHeight);
    screen.style.setProperty("--chart-fit", String(chart > room ? room / chart : 1));
  }

  /** @param {View} view */
  const onView = ({ state: { table } }) => invite.update(table.invite_open && table.phones);
  const stop = mountGame(element, { name: "tv", watching: true }, { atEnd: invite.element, onView });
  return together(stop, onResize([...element.querySelectorAll(".side, .side > *, .race")], shrink));
}
