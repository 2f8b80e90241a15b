// Completion and hover help.

import { autocompletion, type Completion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type EditorView, type Tooltip } from "@codemirror/view";
import { Outline } from "./outline";
import { membersOf, type Member, type Reference } from "./reference";
import type { Host } from "./surface";
import { constants, keywords, softKeywords } from "./tokens";

const primitiveTypes = ["any", "boolean", "buffer", "never", "number", "string", "thread", "unknown", "vector"];

export function help(reference: Reference, host: Host): Extension {
  return [
    autocompletion({ icons: false, override: [(context) => complete(reference, host, context)] }),
    hoverTooltip((view, offset, side) => hover(reference, view, offset + (side > 0 ? 1 : 0))),
  ];
}

function complete(reference: Reference, host: Host, context: CompletionContext): CompletionResult | null {
  if (syntaxTree(context.state).resolveInner(context.pos, -1).name === "comment") return null;
  const outline = new Outline(reference, context.state.sliceDoc(0, context.pos));
  const last = outline.tokens.length - 1;
  const token = outline.tokens[last];
  const touches = token !== undefined && token.from + token.text.length === context.pos;
  if (touches && token.style === "string") {
    if (!/^["'][\w./]*$/.test(token.text) || outline.text(last - 1) !== "(") return null;
    return { from: token.from + 1, options: plain(stringChoices(reference, host, outline, last - 2)), validFor: /^[\w./]*$/ };
  }
  if (touches && (token.style === "number" || token.style === "declared")) return null;

  const typed = touches && /^\w+$/.test(token.text) ? token.text : "";
  const previous = typed ? last - 1 : last;
  const offer = (options: Completion[]) => ({ from: context.pos - typed.length, options, validFor: /^\w*$/ });
  const sign = outline.text(previous);
  if (token?.style === "typeName" && typed && sign !== ".") {
    return offer(plain([...primitiveTypes, ...Object.keys(reference.types).filter((name) => /^\w+$/.test(name))]));
  }
  if (sign === "." || sign === ":") {
    if (outline.tokens[previous - 1]?.style === "declared") return null;
    const type = outline.typeOf(previous - 1);
    const inherited = new Set(type === "Instance" ? [] : membersOf(reference, "Instance"));
    const members = membersOf(reference, type).filter(({ kind }) => (kind === "method") === (sign === ":"));
    return offer(members.map((member) => option(member, inherited.has(member) ? -50 : 0)));
  }
  if ((!typed && !context.explicit) || sign === "function") return null;
  const locals = outline.visible(previous);
  const wanted = outline.argumentType(previous + 1).replace(/\?$/, "");
  const items = wanted.startsWith("Enum.") ? membersOf(reference, `typeof(${wanted})`).filter(({ kind }) => kind !== "method") : [];
  return offer([
    ...plain(items.map(({ name }) => `${wanted}.${name}`), 2),
    ...plain([...locals.keys()], 1),
    ...plain([...keywords, ...softKeywords, ...constants]),
    ...reference.globals.filter(({ name }) => !locals.has(name)).map((member) => option(member, 0)),
  ]);
}

/** Returns the strings that a function takes as its first argument. */
function stringChoices(reference: Reference, host: Host, outline: Outline, callee: number): string[] {
  const name = outline.text(callee);
  if (name === "GetService" || name === "FindService") return reference.services;
  if (name === "new" && outline.text(callee - 2) === "Instance") return reference.creatable;
  if (name !== "require") return [];
  return host.files().filter((file) => !/\.(?:server|client)\./.test(file.name)).map((file) => `./${file.name.replace(/\.luau?$/, "")}`);
}

function plain(labels: string[], boost = 0): Completion[] {
  return labels.map((label) => ({ label, boost }));
}

function option(member: Member, boost: number): Completion {
  return { label: member.name, boost, detail: signature(member), info: member.help ? () => card(member) : undefined };
}

function signature(member: Member): string {
  const isValue = member.kind === "property" || member.kind === "variable";
  if (member.signature.startsWith("typeof(")) return "";
  return isValue && member.signature ? `: ${member.signature}` : member.signature;
}

function card(member: Member): HTMLElement {
  const card = document.createElement("div");
  card.className = "luau-help";
  card.appendChild(document.createElement("code")).textContent = member.name + signature(member);
  if (member.help) card.appendChild(document.createElement("p")).textContent = member.help;
  return card;
}

function hover(reference: Reference, view: EditorView, offset: number): Tooltip | null {
  const outline = new Outline(reference, view.state.doc.toString());
  const at = outline.before(offset);
  const token = outline.tokens[at];
  const member = outline.meaning(at);
  if (!token || offset > token.from + token.text.length || !member || !(member.help || signature(member))) return null;
  return { pos: token.from, end: token.from + token.text.length, above: true, create: () => ({ dom: card(member) }) };
}
