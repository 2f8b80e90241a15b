// Share links: the files as JSON, gzipped, in the fragment, which no server sees.

import { parseFiles, rules } from "./rules.js";

export const prefix = "#files=";

const tooLarge = `the files are larger than the playground's limit of ${rules.bytes / 1024} KB`;
/** Enough for the largest files, with their names and every byte escaped. */
const maxJSONBytes = 7 * rules.bytes;

/** @param {import("./editor.js").File[]} files */
function checkSize(files) {
  if (new Blob(files.map(({ text }) => text)).size > rules.bytes) throw new Error(tooLarge);
  return files;
}

/** @param {import("./editor.js").File[]} files */
export async function toFragment(files) {
  const packed = new Blob([JSON.stringify(checkSize(files))]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return prefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment */
export async function fromFragment(fragment) {
  if (fragment.length > 2 * rules.bytes) throw new Error(tooLarge);
  const json = await inflate(fragment.slice(prefix.length)).catch(() => {
    throw new Error("it is damaged or cut short");
  });
  if (json === null) throw new Error(tooLarge);
  return checkSize(parseFiles(json));
}

/**
 * Returns null as soon as the text passes maxJSONBytes.
 * @param {string} base64
 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let fed = 0;
  // In small pieces, since the browser inflates each piece whole.
  const pieces = new ReadableStream({ pull: (out) => (fed < bytes.length ? out.enqueue(bytes.subarray(fed, (fed += 1024))) : out.close()) });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0; size <= maxJSONBytes; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts).text();
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}
