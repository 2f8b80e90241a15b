// The row of files: choosing, adding, renaming and closing.

import { element } from "../dom.js";
import { isName, rules } from "./rules.js";

/**
 * @typedef {import("./editor.js").File} File
 * @typedef {object} Tabs
 * @property {File[]} files which this module changes in place
 * @property {File} current
 * @property {boolean} readOnly
 * @property {(file: File | undefined) => void} show
 * @property {(file: File | undefined) => void} changed reports a change to files, and shows one
 * @property {() => void} focusText
 */

const row = element("tabs", HTMLElement);
const add = element("add-file", HTMLButtonElement);
const close = element("close-file", HTMLButtonElement);

/** @type {Tabs} */
let tabs;

/** @param {Tabs} next */
export function drawTabs(next) {
  tabs = next;
  const hadFocus = document.activeElement?.parentElement === row;
  row.replaceChildren(...tabs.files.map(tab));
  row.scrollLeft = selected().offsetLeft - row.clientWidth / 2;
  if (hadFocus) selected().focus();
  add.disabled = tabs.files.length >= rules.files;
  close.disabled = tabs.files.length === 1;
}

function selected() {
  return /** @type {HTMLElement} */ (row.children[tabs.files.indexOf(tabs.current)]);
}

/** @param {File} file */
function tab(file) {
  const isCurrent = file === tabs.current;
  const button = document.createElement("button");
  Object.assign(button, { role: "tab", textContent: file.name, ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 });
  button.addEventListener("click", () => isCurrent || tabs.show(file));
  button.addEventListener("dblclick", rename);
  button.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) tabs.show(tabs.files.at((tabs.files.indexOf(file) + step) % tabs.files.length));
    else if (key === "F2") rename();
    else if (key === "Delete" && !tabs.readOnly) close.click();
  });
  return button;
}

function rename() {
  if (tabs.readOnly) return;
  const file = tabs.current;
  const input = Object.assign(document.createElement("input"), { value: file.name, ariaLabel: "File name", spellcheck: false });
  const typed = () => input.value.trim().replace(/(?<!\.luau?)$/, ".luau");
  function problem() {
    if (!isName(typed())) return `A name has ${rules.nameHint}.`;
    return tabs.files.some((other) => other !== file && other.name === typed()) ? "Another file has that name." : "";
  }
  function finish() {
    input.onblur = null;
    if (!problem()) file.name = typed();
    tabs.changed(file);
  }
  input.onblur = finish;
  input.onkeydown = (event) => {
    if (event.key === "Escape") input.value = file.name;
    else if (event.key !== "Enter") return input.setCustomValidity("");
    event.preventDefault();
    input.setCustomValidity(problem());
    if (!input.reportValidity()) return;
    finish();
    tabs.focusText();
  };
  selected().replaceWith(input);
  input.focus();
  input.setSelectionRange(0, file.name.indexOf("."));
}

add.addEventListener("click", () => {
  const file = { name: "Module.luau", text: "local module = {}\n\nreturn module\n" };
  for (let n = 2; tabs.files.some(({ name }) => name === file.name); n++) file.name = `Module${n}.luau`;
  tabs.files.push(file);
  tabs.changed(file);
  rename();
});
element("rename-file", HTMLButtonElement).addEventListener("click", rename);
close.addEventListener("click", () => {
  const { files, current } = tabs;
  if (current.text.trim() && !confirm(`Close ${current.name}? Its text will be lost.`)) return;
  const place = files.indexOf(current);
  files.splice(place, 1);
  tabs.changed(files[place] ?? files.at(-1));
  selected().focus();
});
