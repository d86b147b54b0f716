// What this phone remembers for itself: `prefs.sound` to read, `setPref("sound", false)` to change.
// For the language, use `setLanguage` in text.js.

const KEY = "companion.prefs.1";

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

// `speech` is null until someone chooses: see `readsAloud` in game/sound.js.
/** @type {{ language: string | null, sound: boolean, speech: boolean | null, name: string, joined: boolean }} */
export const prefs = { language: null, sound: true, speech: null, name: "", joined: false, ...stored() };

/** @template {keyof typeof prefs} Name @param {Name} name @param {(typeof prefs)[Name]} value */
export function setPref(name, value) {
  prefs[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(prefs));
  } catch {
    // Storage is off or full, so the choice lasts until the page is closed.
  }
  dispatchEvent(new Event("prefs"));
}
