// What this phone remembers for itself: `prefs.sound` to read, `setPref("sound", false)` to change.
// For the language, use `setLanguage` in text.js.

import { stored } from "./storage.js";

const store = stored("companion.prefs.1");

// `speech` is null until someone chooses: see `readsAloud` in game/sound.js.
/** @type {{ language: string | null, sound: boolean, speech: boolean | null, name: string, joined: boolean }} */
export const prefs = { language: null, sound: true, speech: null, name: "", joined: false, ...store.read() };

/** @template {keyof typeof prefs} Name @param {Name} name @param {(typeof prefs)[Name]} value */
export function setPref(name, value) {
  prefs[name] = value;
  store.keep(prefs);
  dispatchEvent(new Event("prefs"));
}
