// Every sound is made here from oscillators, so there is nothing to download.

import { post } from "../api.js";
import { live } from "../live.js";
import { prefs } from "../prefs.js";
import { safely } from "../safely.js";
import { language, t } from "../text.js";

// A tune is its wave, the seconds between notes, and the notes in semitones above middle C.
/** @type {Record<string, [keyof typeof LOUDNESS, number, number[]]>} */
const TUNES = {
  turn: ["sine", 0.13, [7, 12, 16]],
  tumble: ["square", 0.075, [-14, -7, -17, -5, -12, -9]],
  hop: ["triangle", 0.06, [12]],
  // The rest are for the cues of beats.
  roll: ["triangle", 0.07, [7, 12]],
  leap: ["triangle", 0.06, [0, 4, 7, 12, 16, 19]],
  fall: ["triangle", 0.09, [16, 12, 9, 5, 2, -3]],
  capture: ["square", 0.07, [19, 14, 7, 0, -7]],
  gain: ["triangle", 0.11, [7, 12, 16, 19]],
  setback: ["sawtooth", 0.22, [-2, -3, -5]],
  stay: ["sine", 0.12, [-3, -5]],
  threat: ["sawtooth", 0.25, [-20, -21]],
  ask: ["sine", 0.12, [7, 9, 14]],
  right: ["triangle", 0.09, [16, 19, 24, 28]],
  wrong: ["sine", 0.2, [9, 5]],
  win: ["triangle", 0.15, [0, 4, 7, 12, 12, 7, 12, 16, 16, 19, 24]],
  end: ["sawtooth", 0.25, [-20, -21]],
};
const LOUDNESS = { sine: 0.25, triangle: 0.25, square: 0.05, sawtooth: 0.06 };
/** @type {AudioContext | undefined} */
let audio;
let hasSpoken = false;
/** The sayings and questions that are still to be heard to their end. @type {Set<SpeechSynthesisUtterance>} */
const unfinished = new Set();

/** On the table's own computer the page stands in for a speaker, and leaves the tunes to one that is there. */
const atTable = (/** @type {boolean} */ withSpeaker) => Boolean(live.me?.at_table) && live.state?.table.speaker === withSpeaker;

export const readsAloud = () => prefs.speech ?? atTable(false);
export const isTablesVoice = () => atTable(false) && readsAloud();

function wakeSound() {
  // An iPhone's silent switch mutes the tunes unless they count as playback. The page has a mute button of its own.
  if (navigator.audioSession) navigator.audioSession.type = prefs.sound ? "playback" : "auto";
  if (prefs.sound && window.AudioContext) (audio ??= new AudioContext()).resume().catch(() => {});
}

/** An iPhone reads nothing aloud until the page has spoken once during a tap, so this says nothing during one. */
function wakeVoice() {
  if (!readsAloud()) window.speechSynthesis?.cancel();
  if (!readsAloud() || !window.speechSynthesis || hasSpoken) return;
  const silence = new SpeechSynthesisUtterance("");
  silence.onend = () => (hasSpoken = true);
  speechSynthesis.speak(silence);
}

/** A browser allows sound only after a touch or a key, and a phone stops it again with each screen lock. */
export function unlockSoundOnTaps() {
  const wake = () => [wakeSound, wakeVoice].forEach(safely);
  // An iPhone sends no click for a tap on plain text. "prefs" comes during the tap that turns sound or speech on.
  for (const name of ["click", "touchend", "keydown", "prefs"]) addEventListener(name, wake);
  if (navigator.userActivation?.hasBeenActive) wake();
}

/** @param {string} name */
export const hasTune = (name) => name in TUNES;

/** @param {string} name */
export function play(name, delay = 0) {
  if (!prefs.sound || audio?.state !== "running" || atTable(true)) return;
  const [type, gap, notes] = TUNES[name];
  for (const [index, note] of notes.entries()) {
    const start = audio.currentTime + delay + index * gap;
    const end = start + gap * (index === notes.length - 1 ? 2.5 : 1.3);
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = type;
    tone.frequency.value = 261.6 * 2 ** (note / 12);
    volume.gain.setValueAtTime(0.001, start);
    volume.gain.exponentialRampToValueAtTime(LOUDNESS[type], start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

export function buzz() {
  if (prefs.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
}

/** Each name as its owner has said that it sounds, with no emoji, and in small letters so that it is not spelt. @param {string} text */
function withSpokenNames(text) {
  const { players = [], next_up = [] } = live.state ?? {};
  for (const { name } of players) {
    const typed = next_up.find((person) => person.name === name)?.sounds_like ?? name;
    const plain = typed.replace(/[\p{So}\p{Sk}\p{Cf}]|\ufe0f/gu, "").replace(/\p{Lu}{3,}/gu, (word) => word[0] + word.slice(1).toLowerCase());
    const whole = new RegExp(`(^|\\P{L})${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?!\\p{L})`, "gu");
    text = text.replace(whole, (_, before) => before + (plain.trim() || name));
  }
  return text;
}

/** @param {string} text */
function utter(text, rate = 1) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language();
  utterance.rate = rate;
  // Some voices send the words to a server, and the words hold the players' names.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(language()));
  const local = voices.find((voice) => voice.localService);
  if (voices.length && !local) return null;
  if (local && !voices.every((voice) => voice.localService)) utterance.voice = local;
  speechSynthesis.speak(utterance);
  return utterance;
}

export function hush() {
  unfinished.clear();
  window.speechSynthesis?.cancel();
}

/**
 * Words that `interrupt` drop what is still unsaid, so that the voice never falls behind the game.
 * But words that are `whole` are heard to their end, and a count that comes meanwhile is `fleeting` and is left out.
 * @param {string} text
 */
export function speak(text, { interrupt = false, whole = false, fleeting = false, rate = 1 } = {}) {
  if (!readsAloud() || !window.speechSynthesis) return;
  const mustWait = unfinished.size > 0 && speechSynthesis.speaking;
  if (mustWait && fleeting) return;
  if (interrupt && !mustWait) hush();
  const utterance = utter(withSpokenNames(text), rate);
  if (!utterance || !whole) return;
  unfinished.add(utterance);
  utterance.onend = utterance.onerror = () => unfinished.delete(utterance);
}

/** Has the table say a name, or this browser if the table has no speaker. @param {string} text */
export async function hearName(text) {
  if (live.state.table.speaker) return void (await post("/api/sound/name", { text }));
  hush();
  if (window.speechSynthesis) utter(t("sound.name", { text }));
}
