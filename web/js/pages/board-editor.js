// Draws a board by tapping: the picture itself is the editor, and the file's text follows it.

import { ApiError, complain, get, LONG_PATIENCE_MS, request } from "../api.js";
import { createBoard, outline } from "../board.js";
import { button, confirmed, field, openDialog, options } from "../controls.js";
import { fill, h, region, svg } from "../dom.js";
import { icon } from "../icons.js";
import { act, live } from "../live.js";
import { go, lastScreen } from "../router.js";
import { isRunning } from "../seats.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { openDraft, sketch } from "./board-draft.js";
import { effectControls, jumpTo, numberField, pictureControls, textField, wordControls } from "./board-space.js";
import { createTextEditor, crib, fileButton } from "./board-text.js";
import { saveFile } from "./downloads.js";
import { draftOf } from "./drafts.js";
import { card, frame, load, patiently } from "./frame.js";
import { printSheets } from "./printing.js";

/** @import { Changes, Draft } from "./board-draft.js" */

const NEW_LENGTH = 30;
const TYPING_PAUSE_MS = 700;

/** @param {string} tone @param {string} picture @param {...Child} words */
const notice = (tone, picture, ...words) => h(".notice", { class: tone }, icon(picture), h(".grow", words));

/** Opens an uploaded file in the editor. @param {string} text */
export function editFile(text) {
  draftOf("board.file.").keep({ texts: [text], edits: null, revision: null });
  go("boards/file");
}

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
  return [way.every(Boolean) && [svg("polyline.jump-line", { points: way.join(" ") }), ring("jump-end", target)], mistakes.map(({ space }) => ring("flaw", space)), ring("cursor", chosen)];
}

/** Asks what to do about a board that was saved from elsewhere. @returns {Promise<{ edits?: null, revision: null } | null>} */
function resolveClash() {
  return new Promise((resolve) => {
    const dialog = openDialog(
      t("page.editor.clash"),
      h("p", t("error.board.changed")),
      button(t("page.editor.keep_both"), () => dialog.close("both"), { kind: "primary" }),
      button(t("page.boards.replace"), () => dialog.close("replace"), { kind: "danger" }),
    );
    const answers = { both: { edits: null, revision: null }, replace: { revision: null } };
    dialog.addEventListener("close", () => resolve(answers[/** @type {"both"} */ (dialog.returnValue)] ?? null));
  });
}

/** Starts a game for whoever is at the table, or for one child and a robot. @param {string} game */
async function play(game) {
  if (isRunning(live.state) && !(await confirmed(t("ui.abandon"), t("ui.abandon.sure"), t("ui.abandon")))) return;
  const here = live.state.next_up.slice(0, 8).map(({ name, color_name, bot, person }) => ({ name, color: color_name, bot, person }));
  const players = [...(here.length ? here : [{ name: t("color.red") }]), ...(here.length < 2 ? [{ name: t("player.robot"), bot: "friendly" }] : [])];
  if (await act("/api/games", { game, players })) go(lastScreen());
}

/** @param {HTMLElement} body @param {Draft} draft @param {number} mapped The last space that its strip reaches. */
function edit(body, draft, mapped) {
  const board = createBoard();
  const [question, verdict, estimate] = [h("b"), h(".stack.tight", { role: "status" }), h("p.muted.small.center", { role: "status" })];
  const [picker, effects, pictures, words, title, shape] = Array.from({ length: 6 }, () => h(".stack"));
  const [drawPicker, drawEffects, drawPictures, drawWords, drawTitle, drawShape] = [picker, effects, pictures, words, title, shape].map(region);
  const spaceCard = h("section.card.stack", picker, effects, pictures, words);
  const drawn = h(".beside.drawing-board", h(".stack.tight.canvas", h("p.notice", { role: "status" }, question), board.element, estimate), spaceCard);
  let typing = 0;
  const editor = createTextEditor(draft.sketch.text, () => {
    clearTimeout(typing);
    typing = setTimeout(takeTyping, TYPING_PAUSE_MS);
  });
  /** @type {number | null} */
  let chosen = null;
  let isAiming = false;
  let [shownDraft, measured] = [NaN, ""];

  function takeTyping() {
    clearTimeout(typing);
    if (typing) draft.retype(editor.area.value);
    typing = 0;
  }

  /** @param {Changes} changes */
  function changeSpace(changes) {
    isAiming = false;
    draft.change(changes, chosen);
  }

  /** @param {boolean} wanted */
  function aim(wanted) {
    isAiming = wanted;
    draw();
    if (wanted) question.scrollIntoView({ block: "center" });
  }

  /** @param {number} space */
  function tapped(space) {
    if (isAiming && space !== chosen) return changeSpace(jumpTo(space));
    // What is being typed belongs to the space that was chosen until now, and a tap on a picture takes no focus.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    [chosen, isAiming] = [space, false];
    draw();
  }

  /** @param {Flaw} flaw */
  function mistake({ say: cause, line, space }) {
    const isDrawn = draft.sketch.board !== null && space !== null && space <= draft.sketch.board.length;
    const show = () => {
      if (isDrawn) return tapped(space);
      file.open = true;
      editor.select(line ?? 1);
    };
    const label = isDrawn ? t("space.number", { number: space }) : line && t("page.boards.go_to_line", { line });
    return notice("bad", "warning", h("p", say(cause)), label && button(label, show));
  }

  async function measure() {
    const { text, mistakes } = draft.sketch;
    if (text === measured) return;
    measured = text;
    fill(estimate, mistakes.length ? h("b.flaw-text", say(mistakes[0].say)) : t("page.boards.checking"));
    if (mistakes.length) return;
    /** @type {CheckedBoard | null} */
    const checked = await request("POST", "/api/boards", { text, check_only: true }, LONG_PATIENCE_MS).catch(() => null);
    if (text !== measured) return;
    const [, two, four] = checked?.report.games ?? [];
    const unvisited = checked?.report.unvisited.join(", ");
    fill(estimate, two && t("page.editor.minutes", { two: two.minutes, four: four.minutes }), unvisited && ` ${t("page.boards.unvisited", { spaces: unvisited })}`);
  }

  /** @param {NonNullable<Sketch["board"]>} keys */
  function drawControls({ name, length, start, layout, finish }) {
    const first = Math.min(start, 1);
    if (chosen !== null && (chosen > length || chosen < first)) chosen = null;
    const values = draft.sketch.spaces[String(chosen)] ?? {};
    const numbers = Array.from({ length: length - first + 1 }, (_, index) => h("option", { value: first + index }, t("space.number", { number: first + index })));
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) => tapped(Number(target.value));
    /** @param {string} key @param {string[]} all @param {string} now */
    const choice = (key, all, now) =>
      h(".even", options(t(`page.editor.${key}`), all.map((value) => ({ value, label: t(`page.editor.${key}.${value}`) })), now, (value) => draft.change({ [key]: value })));
    fill(question, t(isAiming ? "page.editor.tap_target" : chosen === null ? "page.editor.tap" : "space.number", { number: chosen }));
    drawPicker([chosen, first, length], () =>
      field(t("page.editor.space"), h("select", { value: chosen ?? "", onchange, "data-key": "space" }, h("option", { value: "", disabled: true }, "…"), numbers)),
    );
    drawEffects([chosen, values, isAiming, length], () => chosen !== null && chosen < length && effectControls(values, { first, last: length, isAiming, aim, change: changeSpace }));
    // A field that is being typed in is left alone until another space is chosen.
    const isTypingIn = (/** @type {Element} */ part) => document.activeElement?.matches("[type=text]") && part.contains(document.activeElement);
    if (!isTypingIn(pictures)) drawPictures([chosen, values.picture], () => chosen !== null && pictureControls(values, changeSpace));
    if (!isTypingIn(words)) drawWords([chosen, values.name, values.saying], () => chosen !== null && wordControls(values, changeSpace));
    if (!isTypingIn(title)) drawTitle(name, () => textField(t("page.editor.title"), name, 40, (typed) => typed && draft.change({ name: typed })));
    drawShape([length, layout, finish], () => [
      numberField(t("page.editor.length"), length, [7, 144 - 1 + first], (wanted) => draft.change({ length: wanted })),
      choice("layout", length - first < 83 ? ["spiral", "rows"] : ["rows"], layout),
      choice("finish", ["bounce", "overshoot-wins", "wasted"], finish),
    ]);
  }

  function draw() {
    const { text, board: keys, mistakes } = draft.sketch;
    drawn.hidden = title.hidden = shapeCard.hidden = !keys;
    file.open ||= !keys;
    undo.setAttribute("aria-disabled", String(!draft.mayUndo()));
    if (!typing && editor.area.value !== text) editor.area.value = text;
    editor.number(mistakes[0]?.line);
    const isUnlit = keys && mapped > 0 && keys.length > mapped;
    fill(verdict, mistakes.slice(0, 3).map(mistake), isUnlit && notice("", "bulb", t("health.short_map", { space: mapped + 1 })));
    measure();
    if (!keys) return;
    drawControls(keys);
    if (board.data) fill(board.over, marks(board.data, draft.sketch, chosen));
    if (shownDraft === keys.draft) return;
    shownDraft = keys.draft;
    board.load(`?draft=${keys.draft}&shape=grid`).then(draw, complain);
  }

  /** Saves, and then does `next` with the board's name. @param {(name: string) => unknown} next */
  const saveAnd = (next) =>
    patiently(async () => {
      takeTyping();
      try {
        const saved = await draft.save().catch(async (error) => {
          if (error.key !== "error.board.changed") throw error;
          const instead = await resolveClash();
          return instead && draft.save(instead);
        });
        if (!saved) return;
        history.replaceState(history.state, "", `#/boards/edit/${encodeURIComponent(saved.name)}`);
        toast(t("page.boards.added", saved));
        await next(saved.name);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        complain(error);
      }
    });

  async function revert() {
    if (!(await confirmed(t("page.boards.revert"), t("page.boards.revert.sure"), t("page.boards.revert")))) return;
    draft.drop();
    go("boards");
  }

  const undo = button(t("ui.undo"), () => draft.undo(), { icon: "undo", "data-repeats": true });
  const shapeCard = card(t("page.editor.whole"), shape);
  const files = [button(t("page.download"), () => saveFile(editor.area.value, "board.toml"), { icon: "download" }), fileButton(draft.retype)];
  const file = h("details.card.crib", h("summary", t("page.boards.text")), h(".stack", editor.element, h(".actions", files)));
  const actions = [
    undo,
    button(t("page.save"), saveAnd(() => {}), { icon: "check" }),
    button(t("page.editor.print"), saveAnd(printSheets), { icon: "download" }),
    button(t("page.editor.play"), saveAnd(play), { icon: "play", kind: "primary" }),
  ];
  editor.area.addEventListener("blur", takeTyping);
  board.element.addEventListener("click", (event) => {
    const space = board.spaceAt(event);
    if (space) tapped(Number(space));
  });
  fill(body, title, drawn, verdict, h(".actions", actions), shapeCard, file, crib(), button(t("page.boards.revert"), revert, { icon: "trash", kind: "danger" }));
  draft.onchange = draw;
  draw();
  return takeTyping;
}

/** @param {HTMLElement} element @param {string} mode @param {string} name */
export async function mountEditor(element, mode, name) {
  const title = say(live.catalog.games.find((game) => game.name === name)?.title);
  const { body } = await frame(element, t(mode === "edit" ? "page.boards.edit" : "page.boards.new"), "boards");

  async function start() {
    const fresh = { text: `version = 1\nname = ${JSON.stringify(t("page.editor.untitled"))}\nlength = ${NEW_LENGTH}\n` };
    const copy = { open: name, changes: { name: [...t("page.boards.ours", { title })].slice(0, 40).join("") } };
    const { text, revision } = await sketch({ edit: { open: name }, copy }[mode] ?? fresh);
    return mode === "edit" ? { texts: [text], edits: name, revision } : { texts: [text], edits: null, revision: null };
  }

  async function prepare() {
    const draft = await openDraft(`${mode}.${name}`, start);
    const track = mode === "edit" && title ? await get(`/api/lights/tracks/${encodeURIComponent(name)}`) : null;
    return { draft, mapped: Math.max(0, ...Object.keys(track?.map?.spaces ?? {}).map(Number)) };
  }

  return load(body, prepare, ({ draft, mapped }) => edit(body, draft, mapped));
}
