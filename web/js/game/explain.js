// Any space explains itself. The board is one control: a tap picks the nearest space, and the arrow keys walk along.

import { playerTag } from "../badge.js";
import { outline } from "../board.js";
import { arrowButton, openDialog } from "../controls.js";
import { fill, h, partOf, svg } from "../dom.js";
import { picture } from "../pickers.js";
import { say, t } from "../text.js";
import { announce } from "../toast.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/**
 * `takeTap(space)` may claim a tap for itself. `currentView()` says who stands where.
 * @param {BoardView} board
 * @param {(space: string) => boolean} takeTap
 * @param {() => View} currentView
 */
export function explainSpaces(board, takeTap, currentView) {
  const cursor = svg("g");
  board.over.append(cursor);
  let chosen = "";

  const spaces = () => Object.keys(board.data.points).filter((space) => board.data.about[space]);
  const standing = () => {
    const { state, places } = currentView();
    return state.players.filter((_, player) => places[player].includes(chosen));
  };

  const title = () => say(board.data.about[chosen].heading);

  /** @param {string} space */
  function choose(space) {
    chosen = space;
    fill(cursor, svg("rect.cursor", { ...outline(board.data, space, 0.02), rx: 0.2 }));
  }

  /** @param {number} by */
  function step(by) {
    const all = spaces();
    choose(all.includes(chosen) ? all[(all.indexOf(chosen) + by + all.length) % all.length] : all[0]);
  }

  function open() {
    const body = h(".stack.center.about", { "aria-live": "polite" });
    /** @param {number} by */
    const turn = (by) => () => {
      step(by);
      draw();
    };
    const arrows = [arrowButton("back", t("ui.space.previous"), turn(-1)), arrowButton("next", t("ui.space.next"), turn(1))];
    const dialog = openDialog("", body, h(".row.center", arrows));
    function draw() {
      const about = board.data.about[chosen];
      fill(partOf(dialog, "h2"), title());
      fill(
        body,
        h("span.sr-only", title()),
        about.picture && picture(about.picture),
        about.saying && h("p.saying", say(about.saying)),
        h("p", about.effects.map(say).join(" ")),
        h(".row.center", standing().map(playerTag)),
      );
    }
    dialog.addEventListener("close", () => fill(cursor));
    draw();
  }

  board.element.tabIndex = 0;
  board.element.dataset.repeats = ""; // One tap shows a move, and the next plays it.
  board.element.setAttribute("role", "button");
  board.element.setAttribute("aria-label", t("ui.board.explore"));
  board.element.addEventListener("blur", () => document.querySelector("dialog[open]") || fill(cursor));
  board.element.addEventListener("click", (event) => {
    if (!board.data) return;
    // A screen reader's click lands on no space in particular.
    const space = event.detail ? board.spaceAt(event) : spaces()[0];
    if (!space || takeTap(space)) return;
    choose(space);
    open();
  });
  board.element.addEventListener("keydown", (event) => {
    const opens = event.key === "Enter" || event.key === " ";
    if (!board.data || event.defaultPrevented || !(opens || event.key in STEPS)) return;
    event.preventDefault();
    step(STEPS[event.key] ?? 0);
    const effects = board.data.about[chosen].effects.map(say);
    if (opens) open();
    else announce([`${title()}.`, ...effects, ...standing().map(({ name }) => name)].join(" "));
  });
}
