// What files may be. The server states it on the page, and checks it again at a run.

import { element } from "../dom.js";

/** @type {{files: number, bytes: number, name: string, nameHint: string}} */
export const rules = JSON.parse(element("file-rules", HTMLScriptElement).text);

/**
 * Returns the files that some JSON holds, or throws an error that says what is wrong.
 * @param {string} json
 * @returns {import("./editor.js").File[]}
 */
export function parseFiles(json) {
  const files = JSON.parse(json);
  if (!Array.isArray(files) || files.length === 0 || files.length > rules.files) throw new Error(`it must hold 1 to ${rules.files} files`);
  if (!files.every((file) => typeof file?.name === "string" && typeof file.text === "string" && isName(file.name))) throw new Error("a file is malformed");
  if (new Set(files.map(({ name }) => name)).size < files.length) throw new Error("two files have one name");
  return files;
}

/** @param {string} name */
export function isName(name) {
  return new RegExp(rules.name).test(name);
}
