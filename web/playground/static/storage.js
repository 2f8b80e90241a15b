// What outlives a reload. Where the browser refuses storage, it lasts until then.

/** @type {Map<string, string | null>} */
const refused = new Map();

/** @param {string} key */
export function recall(key) {
  if (refused.has(key)) return refused.get(key) ?? null;
  try {
    return localStorage.getItem(`sandstore:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`sandstore:${key}`);
    else localStorage.setItem(`sandstore:${key}`, value);
    refused.delete(key);
  } catch {
    refused.set(key, value);
  }
}
