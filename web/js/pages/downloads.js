// Saves files on the phone: those that the table makes, and text from the page.

import { ApiError } from "../api.js";
import { h } from "../dom.js";

/**
 * A file of the table's. A plain link would save a refusal as if it were the file.
 * @param {string} path
 */
export async function fetchFile(path) {
  const unanswered = () => Promise.reject(new ApiError(0));
  const response = await fetch(path).catch(unanswered);
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(unanswered));
  return response.blob().catch(unanswered);
}

/** @param {Blob | string} content @param {string} name */
export function saveFile(content, name) {
  // Android adds ".txt" to the name of whatever calls itself plain text.
  const type = name.endsWith(".toml") || typeof content === "string" ? "application/toml" : content.type;
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} path @param {string} name */
export const download = async (path, name) => saveFile(await fetchFile(path), name);
