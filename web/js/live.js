// The table as it is now. A page is mounted only once `live.me` and `live.catalog` are there.
//
//   live.state, live.me, live.catalog, live.cue, live.connected
//   const stop = watch("state", draw)     calls draw(live.state) now and at each change; also "me", "catalog", …
//   const stop = on("frame", draw)        at each change only
//   const stop = wantFrames()             asks for "frame" events: a Uint8Array of RGB bytes in strip order
//   await act("/api/pause", { … })        a POST that answers with the state; null if it was refused
//   await refreshMe()
//
// `live.state` runs ahead of the animation, and is null on a phone that has not joined.

import { complain, get, insist, request, sleep } from "./api.js";
import { partOf, together } from "./dom.js";
import { safely } from "./safely.js";
import { createStream } from "./stream.js";

const unknown = /** @type {any} */ (null);
/** @type {Live} */
export const live = { state: unknown, me: unknown, catalog: unknown, cue: null, connected: true, steady: true, frame: null };
/** @type {Record<string, Set<Listener>>} */
const listeners = {};
const STEADY_MS = 500;
let frameWatchers = 0;
let isTakingTurn = false;
/** @type {State | null} */
let awaitingCue = null;
let clock = { id: NaN, elapsed: 0, speed: 1, at: 0, witnessed: false };

/** How many seconds of the last step's animation the table has shown. */
export const elapsed = () => clock.elapsed + ((performance.now() - clock.at) / 1000) * clock.speed;

/** Whether the last step happened while this page was listening, and is not old news. */
export const isWitnessed = () => clock.witnessed;

/** @template {keyof Live} Name @param {Name} name @param {(value: Live[Name]) => unknown} listener */
export function on(name, listener) {
  (listeners[name] ??= new Set()).add(listener);
  return () => listeners[name].delete(listener);
}

/** @param {(keyof Live)[]} names @param {() => unknown} listener */
export const onAny = (names, listener) => together(...names.map((name) => on(name, listener)));

/** @template {keyof Live} Name @param {Name} name @param {(value: Live[Name]) => unknown} listener */
export function watch(name, listener) {
  if (live[name] !== null) listener(live[name]);
  return on(name, listener);
}

/** @template {keyof Live} Name @param {Name} name @param {Live[Name]} value */
function publish(name, value) {
  live[name] = value;
  for (const listener of [...(listeners[name] ?? [])]) {
    if (listeners[name].has(listener)) safely(() => listener(value));
  }
}

/** @type {Record<string, Promise<Me | Catalog>>} */
const asked = {};

/** @param {"me" | "catalog"} name */
async function refresh(name) {
  const asking = (asked[name] = get(`/api/${name}`));
  const value = await asking;
  if (asked[name] === asking && JSON.stringify(value) !== JSON.stringify(live[name])) publish(name, value);
}

export const refreshMe = () => refresh("me").catch(() => {});

/** The catalogue's entry for a game, if the table has it. @param {string | null} game */
export const offerOf = (game) => live.catalog.games.find(({ name }) => name === game);

/** Not while out of touch, nor just after catching up, when a finger may be on its way to the old turn. */
export const takesTaps = () => live.connected && live.steady;

/** @param {Cue | null} cue */
function setClock(cue) {
  if (cue?.id === clock.id) clock = { ...clock, elapsed: cue.elapsed, speed: cue.speed, at: performance.now() };
}

/** An update restarts the table, so each new stream may come from a release that this page's scripts do not fit. */
async function reloadIfUpdated() {
  const { release } = await get("/api/release");
  if (release !== partOf(document, "meta[name=release]").getAttribute("content")) location.reload();
}

/** @param {State} state */
function accept(state, isFresh = false) {
  const before = live.state?.table;
  // After a restore, nothing that a page has fetched can be trusted: not a board, a past game or a list.
  if (before && before.restored !== state.table.restored) return location.reload();
  if (state.last.id !== clock.id) {
    clock = {
      id: state.last.id,
      elapsed: isFresh ? Infinity : 0,
      speed: 1,
      at: performance.now(),
      witnessed: !isFresh,
    };
  }
  if (isFresh) setClock(live.cue);
  if (isFresh && before && live.state.version !== state.version) {
    live.steady = false;
    setTimeout(() => publish("steady", true), STEADY_MS);
  }
  publish("state", state);
  if (isFresh) insist(reloadIfUpdated);
  if (isFresh || before?.phones !== state.table.phones) insist(() => refresh("me"));
  if (before && before.catalog !== state.table.catalog) insist(() => refresh("catalog"));
}

/** @param {string} name @param {any} data @param {boolean} isFirst */
function hear(name, data, isFirst) {
  // A new stream is always believed, since the table may have started again with another data folder.
  // Its state waits for the cue that follows, which says how much of the last step may be shown.
  if (name === "state" && (isFirst || awaitingCue)) awaitingCue = data;
  else if (name === "state" && data.version >= live.state.version) accept(data);
  if (name === "cue") {
    live.cue = data;
    if (awaitingCue) accept(awaitingCue, true);
    awaitingCue = null;
    setClock(data);
    publish("cue", data);
  }
  if (name === "frame") publish("frame", Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
}

const stream = createStream(hear, (isUp) => {
  if (isUp === live.connected) return;
  publish("connected", isUp);
  if (!isUp) refreshMe(); // The table ends the stream of a phone that was removed.
});

export const connect = () => stream.open(frameWatchers ? "/api/events?frames=1" : "/api/events");

export function wantFrames() {
  if (++frameWatchers === 1) connect();
  return () => --frameWatchers === 0 && connect();
}

/** Whether the game is soon seen to be past a version. Then a command was played, and only its answer lost. @param {number} version */
async function movesOnFrom(version) {
  for (let waited = 0; live.state.version === version && waited < 2000; waited += 100) await sleep(100);
  return live.state.version !== version;
}

/** @param {string} path @param {{ version?: number, [key: string]: unknown }} [body] @returns {Promise<State | null>} */
export async function act(path, body = {}) {
  try {
    const state = await request("POST", path, body, 5000);
    if (state.version > (live.state?.version ?? -1)) accept(state);
    return state;
  } catch (error) {
    if (error.status === 0 || error.key === "refusal.stale") stream.reopen();
    if (error.status === 401) refreshMe();
    if (error.status === 0 && body.version !== undefined && (await movesOnFrom(body.version))) return live.state;
    return complain(error);
  }
}

/**
 * Sends a roll, a move or an answer for the state that was on the screen.
 * @param {State} state
 * @param {string} path
 * @param {object} [body]
 */
export async function takeTurn(state, path, body = {}) {
  if (isTakingTurn || !takesTaps()) return;
  isTakingTurn = true;
  await act(path, { ...body, version: state.version });
  isTakingTurn = false;
}

/** Fetches what every page needs. A phone that has not joined gets no state. */
export async function begin() {
  /** @param {{ status: number }} error */
  const unlessClosed = (error) => {
    if (error.status !== 401) throw error;
  };
  await Promise.all([refresh("me"), refresh("catalog").catch(unlessClosed)]);
  if (!live.catalog) return;
  connect();
  await Promise.race([new Promise((resolve) => on("state", resolve)), sleep(1500)]);
  if (live.state) return;
  const state = await get("/api/state");
  if (!live.state) accept(state, true);
}
