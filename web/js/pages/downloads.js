// Saves files on the phone: those that the table makes, and text from the page.

import { ApiError } from "../api.js";
import { h } from "../dom.js";

/**
 * A file of the table's, and the headers that came with it. A plain link would save a refusal as if it were the file.
 * @param {string} path
 */
async function fetchAnswer(path) {
  const unanswered = () => Promise.reject(new ApiError(0));
  const response = await fetch(path).catch(unanswered);
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(unanswered));
  return { file: await response.blob().catch(unanswered), headers: response.headers };
}

/** @param {string} path */
export const fetchFile = async (path) => (await fetchAnswer(path)).file;

/** @param {Blob | string} content @param {string} name */
export function saveFile(content, name) {
  // Android adds ".txt" to the name of whatever calls itself plain text.
  const type = name.endsWith(".toml") || typeof content === "string" ? "application/toml" : content.type;
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} path @param {string} name */
export async function download(path, name) {
  const { file, headers } = await fetchAnswer(path);
  saveFile(file, name);
  return headers;
}
