// A learner's drafts and progress. The browser's storage has the working copy. In a
// class the server keeps them too, and what it has not acknowledged is sent again.

import { element } from "../dom.js";
import { recall, remember } from "../storage.js";

/**
 * @typedef {{id: string, title: string, text: string, hints: string[], starter: string}} Lesson
 * @typedef {{passed?: string | boolean, hints?: number}} Progress
 */

/** @type {Lesson[]} */
export const lessons = JSON.parse(element("lesson-sources", HTMLScriptElement).text);
/** @type {{name: string, drafts: Record<string, string>, progress: Record<string, Progress> | null} | null} */
export const learner = JSON.parse(element("learner-work", HTMLScriptElement).text);

const typingPauseMs = 500;
const retryMs = 2000;
const status = element("saved", HTMLElement);

/** @param {Lesson} lesson @returns its name in the examples menu */
export const originOf = ({ id }) => `lesson:${id}`;

/** @param {Lesson} lesson @returns {Progress} */
export function progressOf({ id }) {
  return learner ? (learner.progress?.[id] ?? {}) : JSON.parse(recall(`progress:${id}`) ?? "{}");
}

/** @param {Lesson} lesson @param {Progress} change */
export function advance(lesson, change) {
  const progress = { ...progressOf(lesson), ...change };
  if (learner) learner.progress = { ...learner.progress, [lesson.id]: progress };
  else remember(`progress:${lesson.id}`, JSON.stringify(progress));
}

/**
 * @param {Lesson} lesson
 * @param {"visit" | "solution" | "draft"} what
 * @param {string} [body]
 * @returns null if the server is away
 */
export function tell({ id }, what, body) {
  return fetch(`/lessons/${encodeURIComponent(id)}/${what}`, { method: what === "draft" ? "PUT" : "POST", body }).catch(() => null);
}

/** Tells the instructor where the learner is. @param {Lesson} lesson */
export function visit(lesson) {
  if (learner) tell(lesson, "visit", JSON.stringify({ hints: progressOf(lesson).hints }));
}

let timer = 0;
let sending = false;

/** @param {Lesson} lesson @param {string} files as JSON */
export function saveDraft(lesson, files) {
  if (!learner) return;
  remember(`unsent:${lesson.id}`, files);
  status.textContent = "Saving…";
  timer ||= setTimeout(sendDrafts, typingPauseMs);
}

/** Sends one draft at a time, so that an older one cannot overtake a newer. */
export async function sendDrafts() {
  if (!learner || sending) return;
  clearTimeout(timer);
  sending = true;
  let refusal = "";
  let waitMs = 0;
  for (const lesson of lessons) {
    const files = recall(`unsent:${lesson.id}`);
    if (files === null) continue;
    const response = await tell(lesson, "draft", files);
    if (response?.status === 400) refusal = await response.text();
    else if (!response?.ok) waitMs = retryMs;
    else if (recall(`unsent:${lesson.id}`) === files) remember(`unsent:${lesson.id}`, null);
  }
  if (!refusal && lessons.some(({ id }) => recall(`unsent:${id}`) !== null)) waitMs ||= typingPauseMs;
  sending = false;
  timer = waitMs && setTimeout(sendDrafts, waitMs);
  status.textContent = refusal ? `Not saved: ${refusal}` : waitMs === retryMs ? "Not saved yet" : waitMs ? "Saving…" : "Saved";
}

if (learner) {
  for (const lesson of lessons) {
    const key = `files:${originOf(lesson)}`;
    if (recall(`unsent:${lesson.id}`) !== null) continue;
    // A server that restarted without a data file gets the drafts back from the browser.
    if (Object.hasOwn(learner.drafts, lesson.id)) remember(key, learner.drafts[lesson.id] ?? null);
    else remember(`unsent:${lesson.id}`, recall(key));
  }
  sendDrafts();
}
