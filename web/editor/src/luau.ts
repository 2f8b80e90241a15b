// Luau as CodeMirror sees it: styles, indentation, comments and brackets.

import { StreamLanguage } from "@codemirror/language";
import { tagHighlighter, tags } from "@lezer/highlight";
import { startState, token, type State } from "./tokens";

const closer = /^\s*(?:[)}\]]|(?:end|else|elseif|until)\b)/;

export const luau = StreamLanguage.define<State>({
  name: "luau",
  startState,
  token,
  copyState: (state) => ({ ...state }),
  indent(state, after, context) {
    if (state.open) return null;
    if (!state.block) return 0;
    return state.block.indent + (closer.test(after) && state.block.opener !== "choice" ? 0 : context.unit);
  },
  tokenTable: {
    call: tags.function(tags.variableName),
    method: tags.function(tags.propertyName),
    declared: tags.definition(tags.variableName),
    interpolation: tags.special(tags.brace),
  },
  languageData: {
    commentTokens: { line: "--", block: { open: "--[[", close: "]]" } },
    closeBrackets: { brackets: ["(", "[", "{", '"', "'", "`"] },
    // One letter more, so that a name such as "ending" goes back to its place.
    indentOnInput: /^\s*(?:[)}\]]|(?:end|else|elseif|until)\w?)$/,
  },
});

/** Gives tokens the classes that theme.ts colours. */
export const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.special(tags.brace)], class: "luau-keyword" },
  { tag: tags.string, class: "luau-string" },
  { tag: [tags.number, tags.atom], class: "luau-constant" },
  { tag: tags.comment, class: "luau-comment" },
  { tag: tags.meta, class: "luau-attribute" },
  { tag: tags.typeName, class: "luau-type" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "luau-call" },
]);
