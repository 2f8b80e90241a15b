/** @typedef {{panel: string, name: string, fields: Record<string, string>}} Action */

/**
 * @param {(action: Action) => void} _send
 * @param {(file: string, line: number) => void} _goTo
 */
export function mountPanels(_send, _goTo) {
  return { joined() {}, /** @param {Record<string, string>} _panels */ draw(_panels) {} };
}
