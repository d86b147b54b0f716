// Saves what a wizard has found out about the LEDs, but never over another phone's work without asking.

import { complain, post, request } from "../api.js";
import { confirmed } from "../controls.js";
import { t } from "../text.js";

/**
 * Gives the table's answer, or null if nothing was saved. `was` is what the table had when the wizard began.
 * @param {string} path @param {object} values @param {object | null} was
 */
export async function saveLights(path, values, was) {
  try {
    return await request("POST", path, { ...values, was });
  } catch (error) {
    if (error.key !== "refusal.lights_changed") return complain(error);
    return (await confirmed(t("page.lights.changed"), error.message, t("page.lights.replace"))) ? post(path, values) : null;
  }
}
