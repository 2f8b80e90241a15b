// The script and the examples menu. Each example keeps its own draft, so choosing
// another loses nothing.

import { element } from "./dom.js";
import { recall, remember } from "./storage.js";

const area = element("source", HTMLTextAreaElement);
const gutter = element("gutter", HTMLElement);
const menu = element("examples", HTMLSelectElement);
const restore = element("restore", HTMLButtonElement);

/** @type {{Path: string, Source: string}[]} */
const examples = JSON.parse(element("example-sources", HTMLScriptElement).text);

/** Returns the script as it stands. */
export function source() {
  return area.value;
}

/**
 * Selects a line, and brings it into view.
 * @param {number} number from 1
 */
export function showLine(number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTop = number * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
}

function original() {
  // A textarea turns CRLF into LF.
  return examples.find((example) => example.Path === menu.value)?.Source.replaceAll("\r\n", "\n") ?? "";
}

function refresh() {
  gutter.textContent = area.value.split("\n").map((_, i) => i + 1).join("\n");
  gutter.scrollTop = area.scrollTop;
  restore.hidden = area.value === original();
}

function load() {
  area.value = recall(`draft:${menu.value}`) ?? original();
  area.setSelectionRange(0, 0);
  area.scrollTo(0, 0);
  refresh();
}

area.addEventListener("input", () => {
  remember(`draft:${menu.value}`, area.value === original() ? null : area.value);
  refresh();
});
area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
menu.addEventListener("change", () => {
  remember("example", menu.value);
  load();
});
restore.addEventListener("click", () => {
  area.focus();
  area.select();
  document.execCommand("insertText", false, original()); // unlike setting the value, this can be undone
});

const chosen = examples.find((example) => example.Path === recall("example"));
if (chosen) menu.value = chosen.Path;
load();
