// The live panels. All their HTML comes from the server's templates, which have
// escaped whatever a script wrote.

import { element } from "./dom.js";

const output = element("output", HTMLOListElement);
const scroller = element("output-body", HTMLElement);

/** @param {import("./connection.js").Update} update */
export function draw(update) {
  const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
  for (const [id, html] of Object.entries(update.fragments)) replace(element(id, HTMLElement), html);
  for (let extra = output.childElementCount - update.keep; extra > 0; extra--) output.firstElementChild?.remove();
  output.insertAdjacentHTML("beforeend", update.lines);
  if (following || (update.keep === 0 && update.lines === "")) scroller.scrollTop = scroller.scrollHeight;
}

/**
 * Replaces what an element holds, and flashes the entries that changed.
 * @param {HTMLElement} target
 * @param {string} html
 */
function replace(target, html) {
  const entries = () => [...target.querySelectorAll("[data-revision]")];
  const revision = (/** @type {Element} */ entry) => entry.getAttribute("data-revision");
  const seen = new Set(entries().map(revision));
  target.innerHTML = html;
  for (const entry of entries()) entry.classList.toggle("changed", !seen.has(revision(entry)));
}

/** @param {(file: string, line: number) => void} show is called when a link to a source line is pressed */
export function onLineLink(show) {
  output.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.line) show(target.dataset.file ?? "", Number(target.dataset.line));
  });
}
