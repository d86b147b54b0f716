// Two questions settle how the base is wired, and a letter F shows whether the answers were right. Only then is it saved.

import { get } from "../api.js";
import { button, labelled, options } from "../controls.js";
import { fill, h, range, svg } from "../dom.js";
import { go } from "../router.js";
import { t } from "../text.js";
import { toast } from "../toast.js";
import { frame, load, patiently } from "./frame.js";
import { createProbe } from "./probe.js";
import { saveLights } from "./save-lights.js";

const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"];
const SIDE = 6;
const LETTER_F = ["", ".####", ".#", ".###", ".#", ".#"];

const places = range(SIDE ** 2).map((index) => [index % SIDE, Math.floor(index / SIDE)]);
/** @param {string} kind @param {number[]} place */
const dot = (kind, [cx, cy]) => svg(`circle.${kind}`, { cx, cy, r: kind === "off" ? 0.13 : 0.34 });

/**
 * A small base, with `lit` drawn over its dark LEDs.
 * @param {...Child} lit
 */
const base = (...lit) =>
  svg("svg.base", { viewBox: `-1 -1 ${SIDE + 1} ${SIDE + 1}`, "aria-hidden": true }, places.map((place) => dot("off", place)), lit);

/**
 * Where the strip's LEDs lie on the small base, in order.
 * @param {GridWiring} grid
 */
function strip({ corner, runs, back_and_forth }) {
  return places.map(([along, run]) => {
    const step = back_and_forth && run % 2 ? SIDE - 1 - along : along;
    const [x, y] = runs === "rows" ? [step, run] : [run, step];
    return [corner.endsWith("right") ? SIDE - 1 - x : x, corner.startsWith("bottom") ? SIDE - 1 - y : y];
  });
}

/** @param {GridWiring} grid */
export const wiringPicture = (grid) => base(svg("polyline", { points: strip(grid).join(" ") }), dot("white", strip(grid)[0]));

/** @param {GridWiring} grid @param {(size: number) => unknown} onchange */
export const sizePicker = (grid, onchange) =>
  options(t("page.grid.size"), labelled("page.grid.size", ["12", "16"]), String(grid.size), (size) => onchange(Number(size)));

/** Gives its clean-up. @param {HTMLElement} body @param {GridWiring} saved @param {() => unknown} leave */
export function askAboutWiring(body, saved, leave) {
  const grid = { ...saved };
  const probe = createProbe();
  /** @param {Child} picture @param {Child} label @param {() => unknown} onclick */
  const answer = (picture, label, onclick) => button([picture, label], onclick, { kind: "answer" });
  /** @param {Listener} step */
  const stepBack = (step) => button(t("page.step_back"), step, { icon: "undo", kind: "quiet" });

  /** @param {Lit} lights @param {string} step @param {string} question @param {...Child} content */
  function ask(lights, step, question, ...content) {
    const isFirst = !body.querySelector("h2");
    const heading = h("h2", { tabindex: -1 }, question);
    fill(body, h("section.card.stack", h(".row", h("span.chip", step), h("span.grow"), button(t("ui.cancel"), leave, { kind: "quiet" })), heading, content));
    if (!isFirst) heading.focus();
    probe.show(lights);
  }

  function askCorner() {
    /** @param {string} corner */
    const choice = (corner) =>
      answer(base(dot("white", strip({ ...grid, corner })[0])), t(`page.grid.${corner}`), () => {
        grid.corner = corner;
        askDirection();
      });
    ask(
      { leds: [0] },
      t("page.grid.question", { number: 1 }),
      t("page.grid.which_corner"),
      h("p.muted", t("page.grid.sit")),
      sizePicker(grid, (size) => (grid.size = size)),
      h(".pair", CORNERS.map(choice)),
      h("details", h("summary", t("page.grid.dark")), h("p", t("page.grid.dark.help"))),
    );
  }

  function askDirection() {
    /** @param {string} runs */
    const choice = (runs) => {
      const first = strip({ ...grid, runs }).slice(0, SIDE - 1);
      return answer(base(first.map((place, index) => dot(index ? "gold" : "white", place))), t(`page.grid.${runs}`), () => check({ runs }));
    };
    const choices = h(".pair", ["rows", "columns"].map(choice));
    ask({ leds: [0], faint: [1, 2, 3, 4, 5] }, t("page.grid.question", { number: 2 }), t("page.grid.which_way"), choices, stepBack(askCorner));
  }

  async function finish() {
    if (!(await saveLights("/api/lights/grid", grid, saved))) return;
    if (body.isConnected) leave();
    toast(t("page.grid.ready"));
  }

  /** @param {Partial<GridWiring>} changes */
  function check(changes) {
    Object.assign(grid, changes);
    const letter = places.filter(([x, y]) => LETTER_F[y][x] === "#").map((place) => dot("white", place));
    ask(
      { test: true, grid: { ...grid } },
      t("page.grid.unsaved"),
      t("page.grid.check"),
      h(".row.center.wiring-check", base(letter)),
      button(t("page.grid.yes"), patiently(finish), { kind: "primary big", icon: "check" }),
      h(
        ".actions",
        button(t("page.grid.torn"), () => check({ back_and_forth: !grid.back_and_forth })),
        button(t("page.grid.turned"), askCorner),
      ),
      h("p.muted.small", t(`page.grid.${grid.back_and_forth ? "snaking" : "parallel"}.${grid.runs}`)),
    );
  }

  askCorner();
  return probe.stop;
}

/** @param {HTMLElement} element */
export function mountGrid(element) {
  const { body } = frame(element, t("page.grid"), "lights");
  return load(body, () => get("/api/lights"), ({ grid }) => askAboutWiring(body, grid, () => go("lights")));
}
