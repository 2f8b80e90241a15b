// The editor, as the rest of the page sees it: getFiles, setFiles, goTo, setMarks
// and setReadOnly. It holds the files, and shows one of them on a surface, which is
// CodeMirror if the server has its bundle and the page's textarea if not.

import { element } from "../dom.js";
import { drawTabs } from "./tabs.js";
import { textareaSurface } from "./textarea.js";

/**
 * @typedef {import("../../../editor/src/surface").File} File
 * @typedef {import("../../../editor/src/surface").Mark} Mark
 */

const area = element("source", HTMLTextAreaElement);
const panel = element("editor-panel", HTMLElement);

/** @type {File} */
let current = { name: area.dataset.name ?? "", text: area.value };
let files = [current];
/** @type {Mark[]} */
let marks = [];
let readOnly = false;

/** @type {import("../../../editor/src/surface").Host} */
const host = {
  files: getFiles,
  edited(text) {
    current.text = text;
    announceEdit();
  },
};
let surface = textareaSurface(area, host);

/** Returns a copy of the files as they stand. */
export function getFiles() {
  return files.map((file) => ({ ...file }));
}

/**
 * Replaces the files and drops the marks. It writes no draft, but the user's next edit
 * does, so files from elsewhere belong with setReadOnly.
 * @param {File[]} next at least one
 */
export function setFiles(next) {
  files = next.map(({ name, text }) => ({ name, text: text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") }));
  marks = [];
  show(files.find(({ name }) => name === current.name) ?? files[0]);
}

/**
 * Opens a file, if there is one of that name, and selects a line.
 * @param {string} name
 * @param {number} line from 1
 */
export function goTo(name, line) {
  const file = files.find((file) => file.name === name);
  if (!file) return;
  if (file !== current) show(file);
  surface.focus(line);
}

/**
 * Replaces the marks on the lines of all files.
 * @param {Mark[]} next
 */
export function setMarks(next) {
  marks = next;
  surface.mark(marks.filter(({ file }) => file === current.name));
}

/**
 * Forbids or allows edits, changes to the tabs, and the examples menu.
 * @param {boolean} value
 */
export function setReadOnly(value) {
  readOnly = value;
  panel.toggleAttribute("data-read-only", value);
  show(current);
}

/** @param {() => void} listener is called whenever the user has changed a file or a tab */
export function onEdit(listener) {
  panel.addEventListener("edit", listener);
}

function announceEdit() {
  panel.dispatchEvent(new Event("edit"));
}

/** @param {File | undefined} file */
function show(file) {
  current = file ?? current;
  surface.open(current, readOnly);
  setMarks(marks);
  drawTabs({
    files, current, readOnly, show,
    changed(file) {
      show(file);
      announceEdit();
    },
    focusText: () => surface.focus(),
  });
}

async function upgrade() {
  const { bundle, styleNonce = "" } = area.dataset;
  if (!bundle) return;
  /** @type {typeof import("../../../editor/src/index")} */
  const codeMirror = await import(bundle);
  let focused = document.activeElement === area;
  area.addEventListener("focus", () => (focused = true));
  surface = await codeMirror.upgrade(area, styleNonce, host);
  element("gutter", HTMLElement).remove();
  show(current);
  if (focused) surface.focus();
}

show(current);
upgrade().finally(() => (panel.ariaBusy = "false"));
