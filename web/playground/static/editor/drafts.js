// The examples menu, Restore and Share. Each example, lesson and share link has a
// draft of its own, so opening another loses nothing.

import { element } from "../dom.js";
import { learner, lessons, originOf, saveDraft } from "../lessons/work.js";
import { onChangeElsewhere, recall, remember, remembered } from "../storage.js";
import { getFiles, onEdit, setFiles } from "./editor.js";
import { parseFiles } from "./rules.js";
import { fromFragment, prefix, toFragment } from "./share.js";

const menu = element("examples", HTMLSelectElement);
const links = element("links", HTMLOptGroupElement);
const restore = element("restore", HTMLButtonElement);
const notice = element("editor-notice", HTMLElement);
const mainName = getFiles()[0]?.name ?? "";

/** @type {{Path: string, Source: string}[]} */
const examples = JSON.parse(element("example-sources", HTMLScriptElement).text);
examples.push(...lessons.map((lesson) => ({ Path: originOf(lesson), Source: lesson.starter })));

/** An example's path, or a link's fragment. */
let origin = menu.value;
/** Its files before any edit, as JSON. */
let original = "";

/** @param {string} choice */
async function open(choice) {
  const example = examples.find(({ Path }) => Path === choice);
  setFiles(example ? [{ name: mainName, text: example.Source }] : await fromFragment(choice));
  origin = choice;
  original = JSON.stringify(getFiles());
  if (!example) listLink(choice);
  menu.value = choice;
  history.replaceState(null, "", example ? location.pathname : choice);
  if (example || recall(`files:${choice}`)) remember("example", choice);
  loadDraft();
  menu.dispatchEvent(new Event("opened"));
}

/** @param {(origin: string) => void} listener is told what is open, now and whenever that changes */
export function onOpen(listener) {
  menu.addEventListener("opened", () => listener(origin));
  listener(origin);
}

/**
 * Undoes all edits, if the user agrees to a question.
 * @param {string} question
 */
export function restoreOriginal(question) {
  if (!confirm(question)) return false;
  remember(`files:${origin}`, null);
  loadDraft();
  saveIfLesson(original);
  return true;
}

/** @param {string} draft */
function saveIfLesson(draft) {
  const lesson = lessons.find((each) => originOf(each) === origin);
  if (lesson) saveDraft(lesson, draft);
}

/** @param {string} choice */
export async function choose(choice) {
  notice.textContent = "";
  try {
    await open(choice);
  } catch (error) {
    notice.textContent = `That cannot be opened: ${reason(error)}.`;
    menu.value = origin;
  }
}

/** @param {unknown} error */
function reason(error) {
  return error instanceof Error ? error.message : error;
}

function loadDraft() {
  const draft = recall(`files:${origin}`);
  restore.hidden = draft === null;
  setFiles(parseFiles(draft ?? original));
}

/** @param {string} fragment */
function listLink(fragment) {
  if ([...menu.options].some(({ value }) => value === fragment)) return;
  links.append(new Option(`Shared link ${links.childElementCount + 1}`, fragment));
  links.hidden = false;
}

/** @param {string} fragment */
async function followLink(fragment) {
  if (fragment.startsWith(prefix)) await choose(fragment);
}

onEdit(() => {
  const draft = JSON.stringify(getFiles());
  restore.hidden = draft === original;
  const kept = remember(`files:${origin}`, draft === original ? null : draft);
  remember("example", origin);
  saveIfLesson(draft);
  notice.textContent = kept ? "" : "The browser's storage is full or off, so these edits will not outlive a reload.";
});
onChangeElsewhere((key) => key === `files:${origin}` && loadDraft());
menu.addEventListener("change", () => choose(menu.value));
restore.addEventListener("click", () => restoreOriginal("Undo all your edits to these files?") && menu.focus());
element("share", HTMLButtonElement).addEventListener("click", async () => {
  try {
    const link = `${location.origin}/${await toFragment(getFiles())}`;
    const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, ariaLabel: "Share link" });
    const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false); // only localhost has one
    notice.replaceChildren(copied ? "Copied:" : "Copy this link:", field);
    field.select();
  } catch (error) {
    notice.textContent = `No link was made: ${reason(error)}.`;
  }
});
addEventListener("hashchange", () => followLink(location.hash));

const linked = location.hash;
for (const key of remembered(`files:${prefix}`)) listLink(key.slice("files:".length));
await choose([...menu.options].find(({ value }) => value === recall("example"))?.value ?? (learner && lessons[0] ? originOf(lessons[0]) : origin));
await followLink(linked);
