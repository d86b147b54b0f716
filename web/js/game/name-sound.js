// A person types how their name sounds, and hears the table say it.

import { button, field, submitButton } from "../controls.js";
import { h } from "../dom.js";
import { act } from "../live.js";
import { nameInput } from "../pickers.js";
import { t } from "../text.js";
import { hearName } from "./sound.js";

/** @param {string} id @param {{ name: string, sounds_like: string | null }} person @param {() => void} onSaved */
export function nameSoundForm(id, { name, sounds_like }, onSaved) {
  const input = nameInput({ value: sounds_like ?? "", placeholder: name, spellcheck: "false" });

  async function onsubmit() {
    if (await act(`/api/people/${id}/sound`, { sounds_like: input.value.trim() || null })) onSaved();
  }

  const hear = button(t("ui.name_sound.hear"), () => hearName(input.value.trim() || name), { icon: "sound" });
  return h(
    "form.stack",
    { onsubmit },
    field(t("ui.name_sound"), input),
    h("p.muted.small", t("ui.name_sound.help")),
    h(".row.end", hear, submitButton(t("page.save"))),
  );
}
