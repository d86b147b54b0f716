// Takes files from the browser, and hands files to it: those that the table makes, and text from the page.
//
// Whether a file was saved is known only to the browser, which may first ask about one that came by plain http.

import { ApiError } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

/** A button that asks for a file. @param {string} label @param {(file: File, button: HTMLButtonElement) => unknown} take */
export function uploadButton(label, take) {
  function onchange() {
    const file = input.files?.[0];
    input.value = ""; // Or choosing the same file again would not count as a change.
    if (file) take(file, choose);
  }
  const input = h("input", { type: "file", hidden: true, onchange });
  const choose = button(label, () => input.click(), { icon: "upload" });
  return [choose, input];
}

/** Text that is only in the page, so that there is no address for it. @param {string} text @param {string} name */
export function saveFile(text, name) {
  // Android adds ".txt" to the name of whatever calls itself plain text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  toast(t("page.download.asked", { name }));
}

/** @param {string} path @param {string} name */
const named = (path, name) => `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ save_as: name })}`;

/** Follows a plain link to a file of the table's. @param {string} path @param {string} name */
export const followLink = (path, name) => h("a", { href: named(path, name), download: name }).click();

/**
 * Has the table make a file, and then follows the link to it. The link alone would save a refusal as if it were the
 * file. Gives the headers that come with the file.
 * @param {string} path @param {string} name
 */
export async function download(path, name) {
  const unanswered = () => Promise.reject(new ApiError(0));
  const response = await fetch(path).catch(unanswered);
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(unanswered));
  await response.body?.cancel();
  followLink(path, name);
  toast(t("page.download.asked", { name }));
  return response.headers;
}
