// Talks to the table.
//
//   await get("/api/history")             the JSON, or throws an ApiError
//   await request("POST", path, body)     the same, for any method
//   await post("/api/pause", { … })       the JSON, or null after showing the error as a toast
//   await remove("/api/phones/3")         the same, for DELETE
//
// An ApiError has a `status` (0 when the table did not answer), a `key`, and a translated `message`.

import { say, t } from "./text.js";
import { toast } from "./toast.js";

const PATIENCE_MS = 15000;
/** The table does heavy work one job at a time, so whatever is about a past game may have to wait in line. */
export const LONG_PATIENCE_MS = 180000;
const RETRY_MS = 1000;

export class ApiError extends Error {
  /** @param {number} status @param {{ error?: string, say?: Phrase, mistake?: { line: number | null, say: Phrase } }} [body] */
  constructor(status, body) {
    super(say(body?.say) || body?.error || t("ui.no_answer"));
    this.status = status;
    this.phrase = body?.say;
    this.mistake = body?.mistake;
    this.key = body?.say?.key;
  }
}

/** @type {{ command: string, answer: Promise<any> } | null} */
let unanswered = null;

/**
 * Over a slow link people tap again. A command that is still on its way is not sent twice.
 * @param {string} method @param {string} path @param {object} [body] @param {number} [patience]
 */
export function request(method, path, body, patience = PATIENCE_MS) {
  if (method === "GET") return send(method, path, body, patience);
  const command = JSON.stringify([method, path, body]);
  if (unanswered?.command === command) return unanswered.answer;
  const answer = send(method, path, body, patience).finally(() => {
    if (unanswered?.answer === answer) unanswered = null;
  });
  unanswered = { command, answer };
  return answer;
}

/** @param {string} method @param {string} path @param {object | undefined} body @param {number} patience */
async function send(method, path, body, patience) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  // A Pi with no internet does not know the date, and takes it from a host's phone.
  const headers = { "Companion-Date": String(Math.floor(Date.now() / 1000)) };
  const json = { body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } };
  const content = body instanceof Blob ? { body } : body && json;
  let response, answer;
  try {
    response = await fetch(path, { method, signal: abort.signal, headers, ...content });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    throw new ApiError(0);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new ApiError(response.status, answer);
  return answer;
}

/** @param {Error} error */
export function complain(error) {
  toast(error.message, "bad");
  return null;
}

/**
 * Runs `work` again each second until the table answers. A refusal is an answer, and is passed over.
 * @param {() => Promise<unknown>} work
 */
export function insist(work) {
  work().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 0) setTimeout(insist, RETRY_MS, work);
  });
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Asks every `pause` milliseconds until an answer `isFinal`, and gives that answer. Gives null once it is not wanted.
 * @template Value
 * @param {() => Promise<Value>} ask
 * @param {{ pause: number, isFinal: (answer: Value) => unknown, isWanted: () => boolean }} how
 */
export async function poll(ask, { pause, isFinal, isWanted }) {
  while (isWanted()) {
    await sleep(pause);
    const answer = await ask().catch(() => null);
    if (answer && isFinal(answer) && isWanted()) return answer;
  }
  return null;
}

/** @type {<Path extends string>(path: Path, patience?: number) => Promise<Answer<Path>>} */
export const get = (path, patience) => request("GET", path, undefined, patience);
/** @param {string} path @param {object} [body] */
export const post = (path, body = {}) => request("POST", path, body).catch(complain);
/** @param {string} path */
export const remove = (path) => request("DELETE", path).catch(complain);
