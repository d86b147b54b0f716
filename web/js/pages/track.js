// Maps a strip that follows the track: one LED is lit at a time, and the builder says which space it is under.
// People count LEDs from 1, as on the printed template, and the table from 0.

import { complain, get } from "../api.js";
import { createBoard } from "../board.js";
import { arrowButton, button, confirmed, options } from "../controls.js";
import { fill, h, refill, svg } from "../dom.js";
import { offerOf } from "../live.js";
import { go } from "../router.js";
import { draftOf } from "../storage.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { frame, load, patiently } from "./frame.js";
import { createProbe } from "./probe.js";
import { byLed, bySpace, spread, waysBetween } from "./runs.js";
import { saveLights } from "./save-lights.js";

/** @import { LedMap } from "./runs.js" */
/** @typedef {{ led: number, space: string }} Anchor */
/**
 * Where the work stands after one tap.
 * @typedef {object} Step
 * @property {LedMap} map
 * @property {number} led The LED that is lit.
 * @property {Anchor | null} anchor The first end of a run.
 * @property {string} guess The space that is likely to come next.
 * @property {string} did What the tap did, in words.
 * @property {Partial<Step> | null} [other] The same run, the other way round a ring.
 */

const KEPT_STEPS = 50;

/** A strip along the track lies under the 12×12 sheet, also on a table with a panel. @param {string} game @param {string} shape */
const sheetOf = (game, shape) => `?${new URLSearchParams({ game, shape, size: "12" })}`;

/**
 * A ring round each space that has an LED, joined in the strip's order, so that a slip shows as a kink.
 * @param {Board["points"]} points
 * @param {LedMap} map
 * @param {string} [anchor]
 */
function marks(points, map, anchor) {
  const inOrder = Object.values(map).flat().filter((space) => space in points);
  /** @param {string} space */
  const ring = (space) => {
    const [cx, cy] = points[space];
    return svg("circle.led-mark", { cx, cy, r: 0.42, class: space === anchor && "anchor", "data-space": space });
  };
  return [svg("polyline.led-strip", { points: inOrder.map((space) => points[space]).join(" ") }), [...new Set(inOrder)].map(ring)];
}

/** @param {string} game */
async function prepare(game) {
  const [track, { max_leds: most }] = await Promise.all([get(`/api/lights/tracks/${encodeURIComponent(game)}`), get("/api/lights")]);
  const [board, draft] = [createBoard(), draftOf(`track.${game}`)];
  const hasRoundMap = offerOf(game)?.shapes.includes("round");
  const shape = draft.read()?.shape ?? track.map?.shape ?? (hasRoundMap ? "round" : "grid");
  await board.load(sheetOf(game, shape));
  return { track, most, board, hasRoundMap, shape, draft };
}

/** @param {HTMLElement} body @param {Awaited<ReturnType<typeof prepare>>} prepared */
function mapper(body, { track, most, board, hasRoundMap, shape: firstShape, draft }) {
  const { game, needed, optional } = track;
  const lines = board.data.lines.map((line) => line.spaces);
  /** @param {string} space */
  const spaceName = (space) => say(board.data.about[space].label);
  /** @param {string} space */
  const lineOf = (space) => lines.find((line) => line.includes(space)) ?? [];
  /** @param {string} space */
  const isOnRing = (space) => board.data.lines.some((line) => line.ring && line.spaces.includes(space));
  const probe = createProbe();
  /** @param {LedMap} map */
  const opening = (map) => ({ map, led: 0, anchor: null, guess: needed[0], did: "" });
  /** @type {Step[]} */
  let steps = draft.read()?.steps ?? [opening({})];
  /** The table's map when this work began, which may be days ago. @type {TrackWiring | null} */
  const was = draft.read() ? (draft.read().was ?? null) : track.map;
  const now = () => steps[steps.length - 1];
  let [shape, inRuns] = [firstShape, Boolean(now().anchor)];
  /** @param {number} led */
  const onStrip = (led) => Math.min(most - 1, Math.max(0, led));

  /** @param {Partial<Step>} changes */
  function take(changes, { replace = false } = {}) {
    steps = [...steps.slice(-KEPT_STEPS, replace ? -1 : undefined), { ...now(), other: null, ...changes }];
    changed();
  }

  function changed() {
    draft.keep({ steps, shape, was });
    draw();
  }

  /** @param {string} space @param {string} [before] */
  function after(space, before) {
    const line = lineOf(space);
    const index = line.indexOf(space);
    const isBackward = before !== undefined && line[index + 1] === before;
    return line[index + (isBackward ? -1 : 1)] ?? [...needed, ...optional].find((name) => name !== space && !(name in bySpace(now().map))) ?? space;
  }

  /**
   * Where the run would end, with one LED to each space.
   * @param {Anchor} anchor
   */
  function likelyEnd(anchor) {
    const { led, guess } = now();
    const line = lineOf(anchor.space);
    const start = line.indexOf(anchor.space);
    const end = start + (line[start - 1] === guess ? -1 : 1) * Math.abs(led - anchor.led);
    return isOnRing(anchor.space) ? line[((end % line.length) + line.length) % line.length] : line[Math.min(line.length - 1, Math.max(0, end))];
  }

  /** @param {Anchor} anchor @param {string} space */
  function endRun(anchor, space) {
    const { map, led } = now();
    const count = Math.abs(led - anchor.led) + 1;
    const ways = waysBetween(lineOf(space), anchor.space, space, count, isOnRing(space));
    if (count === 1) return toast(t("page.track.move_first"), "bad");
    if (ways.length === 0) return toast(t("page.track.one_line"), "bad");
    const [likely, other] = ways.map((way) => ({
      map: { ...map, ...spread(anchor.led, led, way) },
      guess: after(space, way.at(-2)),
      did: t("page.track.ran", { first: anchor.led + 1, last: led + 1, count: way.length }),
    }));
    take({ ...likely, other, anchor: null, led: onStrip(Math.max(led, anchor.led) + 1) });
  }

  /** @param {string} space */
  function pick(space) {
    const { map, led, anchor } = now();
    if (anchor) return endRun(anchor, space);
    const placed = { map: { ...map, [led]: [space] }, did: t("page.track.placed", { led: led + 1, space: spaceName(space) }) };
    take({ ...placed, led: onStrip(led + 1), anchor: inRuns ? { led, space } : null, guess: after(space, map[led - 1]?.at(-1)) });
  }

  function skip() {
    const { map, led, anchor } = now();
    if (anchor) return light(led + 1);
    take({ map: { ...map, [led]: [] }, led: onStrip(led + 1), did: t("page.track.skipped", { led: led + 1 }) });
  }

  function stepBack() {
    steps = steps.length > 1 ? steps.slice(0, -1) : steps;
    inRuns ||= Boolean(now().anchor);
    changed();
  }

  function otherWayRound() {
    const { other, map, guess, did } = now();
    take({ ...other, other: { map, guess, did } }, { replace: true });
  }

  /** @param {number} led */
  const light = (led) => take({ led: onStrip(led), other: now().other }, { replace: true });

  /** @param {boolean} wanted */
  function setMode(wanted) {
    inRuns = wanted;
    take({ anchor: null }, { replace: true });
  }

  /** @param {string} wanted */
  async function setShape(wanted) {
    await board.load(sheetOf(game, wanted)).catch(complain);
    shape = board.data.shape;
    changed();
  }

  async function clear() {
    if (await confirmed(t("page.track.clear"), t("page.track.clear.sure"))) take(opening({}));
  }

  async function save() {
    // The board may have lost spaces since its map was made.
    const spaces = Object.fromEntries(Object.entries(bySpace(now().map)).filter(([space]) => space in board.data.points));
    const dark = needed.filter((space) => !(space in spaces));
    if (dark.length > 0) return toast(t("page.track.missing", { spaces: dark.slice(0, 8).join(", ") + (dark.length > 8 ? "…" : "") }), "bad");
    const leds = Math.max(...Object.values(spaces).flat()) + 1;
    if (!(await saveLights(`/api/lights/tracks/${encodeURIComponent(game)}`, { leds, shape, spaces }, was))) return;
    draft.drop();
    go("lights");
    toast(t("page.saved"));
  }

  const [question, did, progress, modes, shapes] = [h("b"), h("p.muted.small"), h("p"), h(".even"), h(".even")];
  const meter = h("progress", { max: needed.length, "aria-hidden": true });
  const number = h("input", { type: "number", min: 1, max: most, inputmode: "numeric", "aria-label": t("page.track.lit") });
  number.addEventListener("change", () => light(Math.round(number.valueAsNumber || now().led + 1) - 1));
  const litLed = h(".grow.led-number", h("small", { "aria-hidden": true }, t("page.track.led")), number);
  const list = h("select", { "aria-label": t("page.track.space") }, lines.flat().map((space) => h("option", { value: space }, spaceName(space))));
  /** @param {number} by */
  const leap = (by) => button(by > 0 ? `+${by}` : `−${-by}`, () => light(now().led + by), { kind: "icon-only", "data-repeats": true });
  const previous = arrowButton("back", t("page.track.previous"), () => light(now().led - 1));
  const next = arrowButton("next", t("page.track.next"), () => light(now().led + 1));
  const modeEntries = [{ value: false, label: t("page.track.singly") }, { value: true, label: t("page.track.runs") }];
  const shapeEntries = [{ value: "round", label: t("page.round") }, { value: "grid", label: t("page.square") }];
  const turnRound = button(t("page.track.other_way"), otherWayRound, { icon: "rematch" });
  const undo = button(t("page.step_back"), stepBack, { icon: "undo", "data-repeats": true });
  const resume = button(t("page.track.from_saved"), () => take(opening(byLed(track.map?.spaces ?? {}))), { icon: "rematch" });
  const saveButton = button(t("page.track.save"), patiently(save), { kind: "primary", icon: "check" });
  let lit = "";

  function draw() {
    const { map, led, anchor, guess, other } = now();
    const spaces = bySpace(map);
    const done = needed.filter((space) => space in spaces).length;
    const lights = { leds: [led], faint: anchor ? Object.keys(spread(anchor.led, led, [anchor.space])).map(Number) : [] };
    if (JSON.stringify(lights) !== lit) probe.show(lights);
    lit = JSON.stringify(lights);
    fill(board.over, marks(board.data.points, map, anchor?.space));
    fill(question, t(anchor ? "page.track.ask_end" : inRuns ? "page.track.ask_start" : "page.track.ask", { led: led + 1 }));
    fill(did, now().did || t("page.track.tap"));
    fill(progress, t("page.track.progress", { done, total: needed.length }));
    number.value = String(led + 1);
    list.value = anchor ? likelyEnd(anchor) : (map[led]?.[0] ?? guess);
    meter.value = done;
    turnRound.hidden = !other;
    resume.hidden = !track.map || steps.length > 1;
    undo.setAttribute("aria-disabled", String(steps.length === 1));
    refill(modes, inRuns, () => options(t("page.track.mode"), modeEntries, inRuns, setMode));
    refill(shapes, shape, () => options(t("page.track.sheet"), shapeEntries, shape, setShape));
  }

  board.element.dataset.repeats = ""; // Spaces lie close together, and a builder soon gets quick.
  board.element.addEventListener("click", (event) => {
    const space = board.spaceAt(event);
    if (space) pick(space);
  });
  fill(
    body,
    h(
      ".beside.mapper",
      h(".notice.mapper-question", { role: "status" }, h(".grow", question, did)),
      board.element,
      h(
        ".stack",
        h(".row.nowrap.stepper", leap(-10), previous, litLed, next, leap(10)),
        h(".row.nowrap", list, button(t("page.track.here"), () => pick(list.value), { kind: "primary fixed", icon: "check", "data-repeats": true })),
        h(".pair", undo, button(t("page.track.skip"), skip, { icon: "next", "data-repeats": true })),
        turnRound,
        resume,
        modes,
      ),
    ),
    h(
      "section.card.stack",
      hasRoundMap && shapes,
      h(".stack.tight", progress, meter),
      optional.length > 0 && h("p.muted.small", t("page.track.optional")),
      h(".actions", saveButton, button(t("page.track.clear"), clear, { kind: "danger", icon: "trash" })),
    ),
  );
  draw();
  return probe.stop;
}

/** @param {HTMLElement} element @param {string} game */
export function mountTrack(element, game) {
  const { body } = frame(element, say(offerOf(game)?.title) || t("page.track"), "lights");
  return load(body, () => prepare(game), (prepared) => mapper(body, prepared));
}
