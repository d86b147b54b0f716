// A board that is being made: its file's text, and a line of steps that wait to be made to that text.
//
// Every tap, typed field, Undo and Save is a step. It is stored on the phone at once, and sent until the table
// answers with the new text and a sketch of what that describes. So a dropped Wi-Fi or a reload loses nothing,
// and a tap during a Save comes after it.

import { ApiError, complain, LONG_PATIENCE_MS, request, sleep } from "../api.js";
import { live } from "../live.js";
import { draftOf, draftsUnder } from "../storage.js";

const UNDO_STEPS = 40;
const STORED_UNDO_CHARACTERS = 200000;
const FIRST_PATIENCE_MS = 8000;
const RETRY_MS = 1000;
/** No answer, or one that says nothing against the step itself. */
const TRY_AGAIN = [0, 401, 403, 429, 503];

/** @typedef {Record<string, string | number | boolean | null>} Changes A key of the file is taken away by null. */
/**
 * @typedef {object} Step
 * @property {Changes} [changes] To the `space`, or with none to the whole board.
 * @property {number | number[] | null} [space]
 * @property {{ first: number, remove: number, add: WrittenQuestion[] }} [questions] As `splice` takes them.
 * @property {string} [text] The whole file, as it was typed.
 * @property {true} [undo]
 * @property {{ edits?: null, revision?: null }} [save] With what to send in place of the draft's own.
 */
/**
 * @typedef {object} StoredDraft
 * @property {string[]} texts The text after each step, the newest last.
 * @property {string | null} edits The board whose file this will replace, or null for a new one.
 * @property {string | null} revision That file's mark when it was opened.
 * @property {Step[]} [waiting]
 * @property {string} [title]
 * @property {number} [time]
 * @property {string} [mark] New with each write, so that a tab can tell if another has written since.
 */

/** The drafts that this tab has open. One goes on sending its steps after its page is left. @type {Map<string, Draft>} */
const opened = new Map();
/** @param {string} id */
const storeOf = (id) => draftOf(`board.${id}`);
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {object} values @returns {Promise<Sketch>} */
export const sketch = (values) => request("POST", "/api/boards/sketch", values, LONG_PATIENCE_MS);

/** This phone's drafts, the newest first. @returns {(StoredDraft & { id: string })[]} */
export const storedDrafts = () =>
  draftsUnder("board.")
    .map((id) => ({ ...storeOf(id).read(), id }))
    .filter(({ texts }) => texts?.length)
    .sort((one, other) => (other.time ?? 0) - (one.time ?? 0));

/** @param {string} id */
export const dropDraft = (id) => (opened.get(id)?.isCurrent() ? opened.get(id) : storeOf(id))?.drop();

/** Nothing is stored until the first change. @param {Sketch} first @param {string | null} [edits] */
export const startDraft = (first, edits = null) =>
  createDraft(newId(), { texts: [first.text], edits, revision: edits && first.revision }, first, first.text);

/** Stores a file as a draft, and gives the draft's id. @param {Sketch} first @param {string} fileName */
export function uploadedDraft(first, fileName) {
  const draft = createDraft(newId(), { texts: [first.text], edits: null, revision: null, title: fileName }, first, null);
  draft.type(null);
  return draft.id;
}

/** Null if there is no such draft any more. @param {string} id */
export async function resumeDraft(id) {
  if (opened.get(id)?.isCurrent()) return opened.get(id);
  const kept = storeOf(id).read();
  return kept?.texts?.length ? createDraft(id, kept, await sketch({ text: kept.texts.at(-1) }), null) : null;
}

/**
 * @param {string} id @param {StoredDraft} kept @param {Sketch} first
 * @param {string | null} unchanged The text that needs no keeping, because it was just opened or saved.
 */
function createDraft(id, kept, first, unchanged) {
  const { texts, waiting = [] } = kept;
  const text = () => texts[texts.length - 1];
  /** The field that is being typed in. It is stored with the steps, and joins them when it is left. @type {Step | null} */
  let typing = null;
  /** @type {Map<Step, { resolve(saved: CheckedBoard): void, reject(error: unknown): void }>} */
  const saves = new Map();
  let [isWorking, isDropped] = [false, false];
  /** The revision that the table has now, or null if the board is gone. */
  let revisionNow = kept.revision;

  function keep() {
    if (isDropped) return;
    opened.delete(draft.id);
    if (!draft.isCurrent()) draft.id = newId(); // Another tab has changed it, so from now on there are two.
    if (draft.hasChanges()) {
      Object.assign(kept, { mark: newId(), time: Date.now(), title: draft.keys()?.name ?? kept.title });
      const fewer = texts.slice(-1 - Math.floor(STORED_UNDO_CHARACTERS / (text().length + 1)));
      draft.isKept = storeOf(draft.id).keep({ ...kept, texts: fewer, waiting: [...waiting, typing].filter(Boolean) });
      if (!draft.isKept) kept.mark = storeOf(draft.id).read()?.mark;
      opened.set(draft.id, draft);
    } else storeOf(draft.id).drop();
    draft.onchange();
  }

  /** Asks until the table answers. One that is in touch but slow is given more time. @param {string} path @param {object} values */
  async function ask(path, values) {
    for (let patience = FIRST_PATIENCE_MS; ; patience = live.connected ? Math.min(2 * patience, LONG_PATIENCE_MS) : FIRST_PATIENCE_MS) {
      try {
        return await request("POST", path, values, patience);
      } catch (error) {
        if (isDropped || !TRY_AGAIN.includes(error.status)) throw error;
      }
      draft.isStalled = true;
      draft.onchange();
      await sleep(RETRY_MS);
    }
  }

  /** @param {Step} step */
  async function make(step) {
    if (step.save) {
      const saved = await ask("/api/boards", { text: text(), edits: kept.edits, revision: kept.revision, ...step.save });
      if (saved.text !== text()) draft.sketch = await ask("/api/boards/sketch", { text: saved.text });
      kept.edits = saved.name;
      kept.revision = revisionNow = saved.revision;
      texts[texts.length - 1] = unchanged = saved.text;
      saves.get(step)?.resolve(saved);
    } else if (!step.undo) {
      draft.sketch = await ask("/api/boards/sketch", { text: text(), ...step });
      if (draft.sketch.text !== text()) texts.push(draft.sketch.text);
      if (texts.length > UNDO_STEPS + 1) texts.shift();
    } else if (texts.length > 1) {
      draft.sketch = await ask("/api/boards/sketch", { text: texts.at(-2) });
      texts.pop();
    }
  }

  async function work() {
    if (isWorking) return;
    isWorking = true;
    while (waiting.length && !isDropped) {
      const [step] = waiting;
      await make(step).catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        if (!isDropped) (saves.get(step)?.reject ?? complain)(error);
      });
      saves.delete(step);
      waiting.shift();
      draft.isStalled = false;
      keep();
    }
    isWorking = false;
  }

  /** The changes that are still to be made, less those that an Undo behind them will take back. */
  const unmade = () => waiting.reduce((steps, step) => (step.undo ? steps.slice(0, -1) : step.save ? steps : [...steps, step]), /** @type {Step[]} */ ([]));

  /** @template {object} Values @param {Values} values @param {number | null} space @returns {Values} */
  function withChanges(values, space) {
    const changes = unmade().filter((step) => [step.space ?? null].flat().includes(space)).map((step) => step.changes);
    const pairs = Object.entries(Object.assign({}, values, ...changes));
    return /** @type {Values} */ (Object.fromEntries(pairs.filter(([, value]) => value !== null)));
  }

  const draft = {
    id,
    sketch: first,
    isKept: true,
    isStalled: false,
    onchange() {},
    edits: () => kept.edits,
    waiting: () => waiting,
    hasChanges: () => Boolean(typing) || waiting.length > 0 || text() !== unchanged,
    mayUndo: () => Boolean(typing) || texts.length > 1 || unmade().length > 0,
    /** Whether no other tab has changed the draft since this one did. @returns {boolean} */
    isCurrent: () => (storeOf(draft.id).read() ?? kept).mark === kept.mark,

    /** The board's keys, spaces, questions and text, as they will be once the table has caught up. @returns {Sketch["board"]} */
    keys: () => draft.sketch.board && withChanges(draft.sketch.board, null),
    /** @param {number} space @returns {SpaceValues} */
    space: (space) => withChanges(draft.sketch.spaces[space] ?? {}, space),
    questions() {
      const all = [...draft.sketch.questions];
      for (const { questions } of unmade()) if (questions) all.splice(questions.first, questions.remove, ...questions.add);
      return all;
    },
    text: () => typing?.text ?? unmade().at(-1)?.text ?? text(),

    /** What has happened to the saved board since this draft was made from it, as the last `compare` found. */
    elsewhere: () => (revisionNow === kept.revision || saves.size ? null : revisionNow ? "changed" : "removed"),
    async compare() {
      const { edits, revision } = kept;
      if (!edits) return;
      const found = await sketch({ open: edits }).catch((error) => ({ revision: error.key === "error.board.unknown" ? null : revisionNow }));
      if (revision === kept.revision) revisionNow = found.revision;
      draft.onchange();
    },

    /** Each key press replaces the step of the one before. Null takes it back. @param {Step | null} step */
    type(step) {
      typing = step;
      keep();
    },

    /** Sends what was being typed, and then any `steps`. @param {...Step} steps */
    settle(...steps) {
      if (!typing && !steps.length) return draft.onchange();
      waiting.push(...(typing ? [typing] : []), ...steps);
      typing = null;
      keep();
      work();
    },

    /**
     * Throws if the board has a mistake, or was saved or removed elsewhere since it was opened.
     * @param {Step["save"]} instead @returns {Promise<CheckedBoard>}
     */
    save: (instead = {}) =>
      new Promise((resolve, reject) => {
        const step = { save: instead };
        saves.set(step, { resolve, reject });
        draft.settle(step);
      }),

    drop() {
      if (draft.isCurrent()) storeOf(draft.id).drop();
      opened.delete(draft.id);
      isDropped = true;
    },
  };
  work();
  return draft;
}

/** @typedef {ReturnType<typeof createDraft>} Draft */
