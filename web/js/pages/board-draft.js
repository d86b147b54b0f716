// A board that is being made. Its file's text is the only truth: the table makes each change to that text,
// and answers with a sketch of what it now describes.

import { complain, LONG_PATIENCE_MS, request } from "../api.js";
import { draftOf } from "./drafts.js";

const UNDO_STEPS = 40;

/** @typedef {Record<string, string | number | boolean | null>} Changes A key of the file is taken away by null. */
/**
 * @typedef {object} Kept
 * @property {string[]} texts The text after each change, the newest last.
 * @property {string | null} edits The board whose file this will replace, or null for a new one.
 * @property {string | null} revision That file's mark when it was opened.
 */

/** @param {object} values @returns {Promise<Sketch>} */
export const sketch = (values) => request("POST", "/api/boards/sketch", values, LONG_PATIENCE_MS);

/**
 * Opens the unsaved work that has this `key`, or else whatever `start` gives.
 * @param {string} key
 * @param {() => Promise<Kept>} start
 */
export async function openDraft(key, start) {
  let store = draftOf(`board.${key}`);
  /** @type {Kept | null} */
  const found = store.read();
  const kept = found?.texts?.length ? found : await start();
  const text = () => kept.texts[kept.texts.length - 1];
  let line = Promise.resolve();

  /** Taps may come faster than answers, so each change waits for the one before. @param {() => Promise<void>} work */
  const inTurn = (work) => (line = line.then(work).catch((error) => void complain(error)).then(() => draft.onchange()));

  /** @param {Sketch} next */
  function take(next) {
    if (next.text !== text()) {
      kept.texts = [...kept.texts.slice(-UNDO_STEPS), next.text];
      store.keep(kept);
    }
    draft.sketch = next;
  }

  const draft = {
    sketch: await sketch({ text: text() }),
    isResumed: kept === found,
    onchange() {},
    edits: () => kept.edits,
    mayUndo: () => kept.texts.length > 1,

    /** @param {Changes} changes @param {number | null} [space] With no space, they are to the whole board. */
    change: (changes, space = null) => inTurn(async () => take(await sketch({ text: text(), space, changes }))),

    /** @param {string} typed */
    retype(typed) {
      store.keep({ ...kept, texts: [...kept.texts, typed] });
      return inTurn(async () => take(await sketch({ text: typed })));
    },

    undo: () =>
      inTurn(async () => {
        if (!draft.mayUndo()) return;
        draft.sketch = await sketch({ text: kept.texts[kept.texts.length - 2] });
        kept.texts.pop();
        store.keep(kept);
      }),

    drop: () => store.drop(),

    /**
     * Throws if the board has a mistake, or was saved from elsewhere since it was opened.
     * @param {{ edits?: null, revision?: null }} [instead]
     * @returns {Promise<CheckedBoard>}
     */
    async save(instead) {
      await line;
      const values = { text: text(), edits: kept.edits, revision: kept.revision, ...instead };
      const saved = await request("POST", "/api/boards", values, LONG_PATIENCE_MS);
      store.drop();
      Object.assign(kept, { edits: saved.name, revision: saved.revision, texts: [...kept.texts.slice(0, -1), saved.text] });
      store = draftOf(`board.edit.${saved.name}`);
      await inTurn(async () => take(await sketch({ text: saved.text })));
      return saved;
    },
  };
  return draft;
}

/** @typedef {Awaited<ReturnType<typeof openDraft>>} Draft */
