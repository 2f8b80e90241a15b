// Underlines: the syntax error that the server's parser finds, and the page's marks.

import { linter, lintGutter, type Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField, type EditorState, type Extension, type Text } from "@codemirror/state";
import type { Mark } from "./surface";

const typingPauseMs = 300;
const busyRetryMs = 1000;

interface Problem {
  line: number;
  column: number;
  message: string;
}

export const setMarks = StateEffect.define<Mark[]>();

/** The marks, which move with the text. */
const marks = StateField.define<Diagnostic[]>({
  create: () => [],
  update(before, { effects, changes, newDoc, docChanged }) {
    for (const effect of effects) if (effect.is(setMarks)) return effect.value.map((mark) => onLine(newDoc, mark));
    if (!docChanged) return before;
    const moved = before.map((mark) => ({ ...mark, from: changes.mapPos(mark.from, 1), to: changes.mapPos(mark.to) }));
    return moved.filter(({ from, to }) => from < to);
  },
});

export function lineAt(doc: Text, number: number) {
  return doc.line(Math.max(1, Math.min(number, doc.lines)));
}

function onLine(doc: Text, { line, severity, message }: Mark): Diagnostic {
  const { from, to, text } = lineAt(doc, line);
  return { from: from + Math.max(text.search(/\S/), 0), to, severity, message };
}

async function syntaxErrors({ doc }: EditorState): Promise<Diagnostic[]> {
  const ask = () => fetch("/editor/check", { method: "POST", body: doc.toString() }).catch(() => null);
  let response = await ask();
  if (response?.status === 429) response = await new Promise((resolve) => setTimeout(resolve, busyRetryMs)).then(ask);
  if (response?.status === 413) return [{ from: 0, to: 0, severity: "error", message: await response.text() }];
  if (!response?.ok) return []; // the page says when the server is away
  const problem: Problem | null = await response.json();
  if (!problem) return [];
  const line = lineAt(doc, problem.line);
  const from = Math.min(line.from + problem.column - 1, line.to);
  const length = /^(?:\w+|.?)/u.exec(doc.sliceString(from, line.to))?.[0].length ?? 0;
  return [{ from, to: from + length, severity: "error", message: problem.message }];
}

export const problems: Extension = [
  marks,
  lintGutter(),
  linter((view) => syntaxErrors(view.state), { delay: typingPauseMs }),
  linter((view) => view.state.field(marks), {
    delay: typingPauseMs,
    needsRefresh: (update) => update.startState.field(marks) !== update.state.field(marks),
  }),
];
