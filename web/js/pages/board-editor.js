// Draws a board by tapping: the picture itself is the editor, and the file's text follows it.

import { ApiError, complain, get, insist, LONG_PATIENCE_MS, request } from "../api.js";
import { createBoard, outline } from "../board.js";
import { answerButton, askInDialog, button, confirmed, labelled } from "../controls.js";
import { fill, h, range, refill, svg, together } from "../dom.js";
import { act, live, offerOf, on } from "../live.js";
import { go, lastScreen } from "../router.js";
import { isRunning } from "../seats.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { choiceField, numberField, resetFields, stopTyping, textField, wrongFields } from "./board-fields.js";
import { createQuestions } from "./board-questions.js";
import { createSpaceForm } from "./board-space.js";
import { createFileForm, crib } from "./board-text.js";
import { card, notice, patiently, success, warning } from "./frame.js";
import { printSheets } from "./printing.js";

/** @import { Draft, Step } from "./board-draft.js" */

const TAPPING_PAUSE_MS = 700;

/**
 * Rings round the chosen space and each that has a mistake, and a line to where the chosen one leads.
 * @param {Board} board @param {Sketch} sketch @param {number | null} chosen
 */
function marks(board, { spaces, mistakes }, chosen) {
  const { points } = board;
  /** @param {string} kind @param {number | null} space */
  const ring = (kind, space) => String(space) in points && svg(`rect.${kind}`, { ...outline(board, String(space), 0.02), rx: 0.2, "data-space": space });
  const { go_to, move } = spaces[String(chosen)] ?? {};
  const target = go_to ?? (move && chosen !== null ? chosen + move : null);
  const way = [points[String(chosen)], points[String(target)]];
  const jump = way.every(Boolean) && [svg("polyline.jump-line", { points: way.join(" ") }), ring("jump-end", target)];
  return [jump, mistakes.map(({ space }) => ring("flaw", space)), ring("cursor", chosen)];
}

/** Asks how to save over what was done elsewhere, if that is what stopped a Save. @param {ApiError} error @returns {Promise<Step["save"]>} */
async function askAbout(error) {
  const asNew = { edits: null, revision: null };
  if (error.key === "error.board.removed") return (await confirmed(t("page.editor.clash"), error.message, t("page.editor.save_anew"))) ? asNew : undefined;
  if (error.key !== "error.board.changed") throw error;
  const keepBoth = answerButton(t("page.editor.keep_both"), "both", { kind: "primary" });
  const replace = answerButton(t("page.boards.replace"), "replace", { kind: "danger" });
  const answer = await askInDialog(t("page.editor.clash"), error.message, keepBoth, replace);
  return { both: asNew, replace: { revision: null } }[answer];
}

/** Whether the board is saved, and if not, where the work is. @param {Draft} draft @param {boolean} hasWrongField */
function saveStatus(draft, hasWrongField) {
  const isSaving = draft.waiting().some((step) => step.save);
  const isStalled = draft.waiting().length > 0 && (draft.isStalled || !live.connected);
  if (isSaving) return isStalled ? "save_waits" : "saving";
  if (draft.hasChanges() && !draft.isKept) return "unkept";
  if (isStalled) return "changes_wait";
  if (draft.hasChanges()) return "kept";
  return draft.edits() && !hasWrongField && !draft.elsewhere() ? "saved" : "unsaved";
}

/** Starts a game for whoever is at the table, or for one child and a robot. @param {string} game */
async function play(game) {
  if (isRunning(live.state) && !(await confirmed(t("ui.abandon"), t("ui.abandon.sure")))) return;
  const here = live.state.next_up.slice(0, 8).map(({ name, color_name, bot, person }) => ({ name, color: color_name, bot, person }));
  const players = [...(here.length ? here : [{ name: t("color.red") }]), ...(here.length < 2 ? [{ name: t("player.robot"), bot: "friendly" }] : [])];
  if (await act("/api/games", { game, players })) go(lastScreen());
}

/** The card for the keys of the whole board. @param {Draft} draft */
function createShapeForm(draft) {
  /** @param {string} key @param {string[]} all */
  const choice = (key, all) =>
    choiceField(t(`page.editor.${key}`), labelled(`page.editor.${key}`, all), (value) => draft.settle({ changes: { [key]: value } }));
  const length = numberField(draft, t("page.editor.length"), (wanted) => ({ changes: { length: wanted } }));
  const [layout, finish] = [choice("layout", ["spiral", "rows"]), choice("finish", ["bounce", "overshoot-wins", "wasted"])];
  return {
    element: card(t("page.editor.whole"), length.element, layout.element, finish.element),
    /** @param {NonNullable<Sketch["board"]>} keys @param {number} first */
    show(keys, first) {
      length.show(keys.length, 7, 144 - 1 + first);
      layout.show(keys.layout, keys.length - first < 83 ? undefined : "spiral");
      finish.show(keys.finish);
    },
  };
}

/** Gives its clean-up. @param {HTMLElement} body @param {Draft} draft */
export function edit(body, draft) {
  const board = createBoard();
  const [prompt, estimate] = [h("b"), h("p.muted.small.center", { role: "status" })];
  const [elsewhere, verdict, status] = range(3).map(() => h(".stack.tight", { role: "status" }));
  const title = textField(draft, t("page.editor.title"), 40, (name) => ({ changes: { name } }), true);
  const [questions, shape, file] = [createQuestions(draft), createShapeForm(draft), createFileForm(draft)];
  const space = createSpaceForm(draft, () => {
    draw();
    if (space.isAiming) prompt.scrollIntoView({ block: "center" });
  });
  const drawn = h(".beside.drawing-board", h(".stack.tight.canvas", h("p.notice", { role: "status" }, prompt), board.element, estimate), space.element);
  const opening = location.hash;
  let shownAt = opening;
  let [shownPicture, catalog, lastMapped, measuring] = [NaN, "", 0, 0];
  /** @type {{ text: string, report?: CheckedBoard["report"] } | null} */
  let measured = null;

  /** @param {Flaw} flaw */
  function mistake({ say: cause, line, space: number, question }) {
    if (question !== null && draft.sketch.board) {
      return warning(h("p", say(cause)), button(t("page.questions.number", { number: question + 1 }), () => questions.open(question)));
    }
    const isDrawn = draft.sketch.board !== null && number !== null && number <= draft.sketch.board.length;
    const label = isDrawn ? t("space.number", { number }) : line && t("page.boards.go_to_line", { line });
    return warning(h("p", say(cause)), label && button(label, () => (isDrawn ? space.tapped(number) : file.select(line ?? 1))));
  }

  /** This takes the table a while, so it waits for a pause in the tapping. */
  async function measure() {
    const { text, mistakes } = draft.sketch;
    if (text === measured?.text || mistakes.length || draft.waiting().length) return;
    const mine = (measured = { text, report: undefined });
    mine.report = (await request("POST", "/api/boards", { text, check_only: true }, LONG_PATIENCE_MS).catch(() => null))?.report;
    draw();
  }

  /** @param {boolean} isBehind */
  function underThePicture(isBehind) {
    const { text, mistakes } = draft.sketch;
    if (isBehind) return t("page.editor.behind");
    if (mistakes.length) return say(mistakes[0].say);
    if (measured?.text !== text || !measured.report) return t("page.boards.checking");
    const { games: [, two, four], unvisited } = measured.report;
    const never = unvisited.length ? t("page.boards.unvisited", { spaces: unvisited.join(", ") }) : "";
    return `${t("page.editor.minutes", { two: two.minutes, four: four.minutes })} ${never}`;
  }

  /** A reload comes back to the draft, or to the saved board if there is no draft. */
  function keepAddress() {
    const edits = draft.edits();
    const address = draft.hasChanges() ? `#/boards/draft/${encodeURIComponent(draft.id)}` : edits ? `#/boards/edit/${encodeURIComponent(edits)}` : opening;
    if (location.hash === shownAt && address !== shownAt) history.replaceState(history.state, "", (shownAt = address));
  }

  function draw() {
    if (!body.isConnected) return;
    keepAddress();
    const [keys, { mistakes }, now] = [draft.keys(), draft.sketch, saveStatus(draft, wrongFields(body).length > 0)];
    const isBehind = now === "changes_wait" || now === "save_waits";
    const isUnlit = keys && lastMapped > 0 && keys.length > lastMapped;
    const [under, change, words] = [underThePicture(isBehind), draft.elsewhere(), t(`page.editor.status.${now}`)];
    drawn.hidden = title.element.hidden = questions.element.hidden = shape.element.hidden = !keys;
    undo.setAttribute("aria-disabled", String(!draft.mayUndo()));
    file.show();
    refill(elsewhere, change, () => change && notice("warning", t(`page.editor.elsewhere.${change}`)));
    refill(status, now, () => (now === "saved" ? success(words) : notice("clock", words, isBehind || now === "unkept" ? "bad" : "")));
    refill(verdict, [mistakes, isUnlit, keys?.name], () => [
      mistakes.slice(0, 3).map(mistake),
      isUnlit && notice("bulb", t("health.short_map", { title: keys.name, space: lastMapped + 1 })),
    ]);
    refill(estimate, under, () => (isBehind || mistakes.length ? h("b.flaw-text", under) : under));
    clearTimeout(measuring);
    measuring = setTimeout(measure, TAPPING_PAUSE_MS);
    if (!keys) return;
    const first = Math.min(keys.start, 1);
    title.show(keys.name);
    shape.show(keys, first);
    questions.show();
    space.show(first, keys.length);
    fill(prompt, t(space.isAiming ? "page.editor.tap_target" : space.chosen === null ? "page.editor.tap" : "space.number", { number: space.chosen }));
    if (board.data) fill(board.over, marks(board.data, draft.sketch, space.chosen));
    if (shownPicture === keys.draft) return;
    shownPicture = keys.draft;
    insist(async () => shownPicture === keys.draft && body.isConnected && board.load(`?draft=${keys.draft}&shape=grid`).then(draw));
  }

  /** Someone may have saved or removed this board, or mapped its strip. */
  function followCatalog() {
    if (catalog === live.state.table.catalog) return;
    catalog = live.state.table.catalog;
    draft.compare();
    const edits = draft.edits();
    if (!offerOf(edits)) return;
    insist(async () => {
      const { map } = await get(`/api/lights/tracks/${encodeURIComponent(String(edits))}`);
      lastMapped = Math.max(0, ...Object.keys(map?.spaces ?? {}).map(Number));
      draw();
    });
  }

  /** Whatever was asked as the Wi-Fi went may never be answered. */
  function reconnected() {
    if (live.connected) [shownPicture, measured] = [NaN, measured?.report ? measured : null];
    draw();
  }

  /** Saves, and then does `next` with the board's name. @param {(name: string) => unknown} next */
  const saveAnd = (next) =>
    patiently(async () => {
      stopTyping();
      const [wrong] = wrongFields(body);
      wrong?.focus();
      if (wrong) return toast(t("page.editor.mend"), "bad");
      space.isAiming = false;
      try {
        const saved = await draft.save().catch(async (error) => {
          const instead = await askAbout(error);
          return instead && draft.save(instead);
        });
        if (!saved) return;
        toast(t("page.boards.added", saved));
        if (body.isConnected) await next(saved.name);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        complain(error);
      }
    });

  function takeBack() {
    const hadWrongField = wrongFields(body).length > 0;
    resetFields(body);
    if (hadWrongField || !draft.mayUndo()) draw();
    else draft.settle({ undo: true });
  }

  async function revert() {
    if (!(await confirmed(t("page.boards.revert"), t("page.boards.revert.sure")))) return;
    draft.drop();
    go("boards");
  }

  const undo = button(t("ui.undo"), takeBack, { icon: "undo", "data-repeats": true });
  const actions = [
    undo,
    button(t("page.save"), saveAnd(() => {}), { icon: "check" }),
    button(t("page.editor.print"), saveAnd(printSheets), { icon: "download" }),
    button(t("page.editor.play"), saveAnd(play), { icon: "play", kind: "primary" }),
  ];
  board.element.addEventListener("click", (event) => {
    const tapped = board.spaceAt(event);
    if (!tapped) return;
    space.tapped(Number(tapped));
    // On a short phone, what the space does would open out of sight.
    if (space.element.getBoundingClientRect().top > 0.8 * innerHeight) prompt.closest(".canvas")?.scrollIntoView();
  });
  const drop = button(t("page.boards.revert"), revert, { icon: "trash", kind: "danger" });
  fill(body, elsewhere, title.element, drawn, questions.element, verdict, status, h(".actions", actions), shape.element, file.element, crib(), drop);
  draft.onchange = draw;
  draw();
  followCatalog();
  return together(on("state", followCatalog), on("connected", reconnected), () => draft.settle());
}
