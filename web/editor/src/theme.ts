// Colours. The variables are the page's, so both follow the system's light or dark.

import { EditorView } from "@codemirror/view";

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;
const control = { border: "1px solid var(--line)", borderRadius: "5px", background: "var(--panel)", fontSize: "12px", height: "24px" };

export const theme = EditorView.theme({
  "&": { flex: "1", minWidth: "0" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12.5px/20px var(--mono)", scrollbarWidth: "thin" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)", outline: "none" },
  ".cm-content ::selection": { background: tint("accent", 30) },
  ".cm-gutters": { border: "0", background: "var(--panel)", color: "var(--muted)" },
  ".cm-gutter-lint": { width: "16px" },
  ".cm-lint-marker": { width: "10px", height: "10px", marginTop: "3px" },
  ".cm-activeLine": { background: tint("muted", 8) },
  ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
  "&.cm-focused .cm-matchingBracket, .cm-selectionMatch": { background: tint("good", 22) },
  ".cm-searchMatch": { background: tint("warning", 25) },
  ".cm-searchMatch-selected": { background: tint("accent", 45) },
  ".cm-panels": { background: "var(--inset)", color: "inherit" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--line)" },
  ".cm-textfield, .cm-button, .cm-button:active": control,
  ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "7px", background: "var(--panel)", boxShadow: "0 4px 14px #0003" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(440px, 90vw)", maxHeight: "15em", borderRadius: "6px", font: "12.5px var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: tint("accent", 22), color: "inherit" },
  ".cm-completionDetail": { marginLeft: "0", color: "var(--muted)", fontStyle: "normal" },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "700", textDecoration: "none" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  ".luau-help, .cm-tooltip .cm-diagnostic": { maxWidth: "min(480px, 90vw)", padding: "6px 10px", fontSize: "13px" },
  ".luau-help p": { marginTop: "4px", color: "var(--muted)" },
  ".luau-keyword": { color: "light-dark(#a4400e, #f5a262)" },
  ".luau-string": { color: "light-dark(#2c7226, #a5cf85)" },
  ".luau-constant, .luau-attribute": { color: "light-dark(#8a3ba6, #d6a5ee)" },
  ".luau-comment": { color: "var(--muted)", fontStyle: "italic" },
  ".luau-type": { color: "light-dark(#0c7378, #62cbc9)" },
  ".luau-call": { color: "light-dark(#235cad, #8dbbf7)" },
});
