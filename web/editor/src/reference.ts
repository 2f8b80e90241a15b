// What scripts can name, as package sim/language describes it. Types are text in
// Luau's notation.

export interface Member {
  kind: "method" | "function" | "property" | "event" | "variable";
  name: string;
  signature: string;
  help: string;
}

export interface Reference {
  globals: Member[];
  types: Record<string, { super: string; members: Member[] | null }>;
  services: string[];
  creatable: string[];
}

/** Returns the members of a type, its own first. */
export function membersOf(reference: Reference, type: string): Member[] {
  if (type === "string") return membersOf(reference, "typeof(string)").map(asMethod);
  const name = type.replace(/\?$/, "").replace(/^Enum\.\w+$/, "EnumItem");
  const found = Object.hasOwn(reference.types, name) ? reference.types[name] : undefined;
  if (!found) return [];
  const own = found.members ?? [];
  return [...own, ...membersOf(reference, found.super).filter((member) => !own.some(({ name }) => name === member.name))];
}

function asMethod(member: Member): Member {
  return { ...member, kind: "method", signature: member.signature.replace(/^\(s: string(?:, )?/, "(") };
}

/** Splits "(a, b)rest" into its items and the rest. */
function splitList(text: string): { items: string[]; rest: string } {
  const items: string[] = [];
  let depth = 0;
  let from = 1;
  for (const { 0: mark, index } of text.matchAll(/[(){},]/g)) {
    if ("({".includes(mark)) depth++;
    else if (mark !== ",") depth--;
    if (depth > 1 || (depth === 1 && mark !== ",")) continue;
    items.push(text.slice(from, index).trim());
    from = index + 1;
    if (depth === 0) break;
  }
  return { items, rest: text.slice(from) };
}

export function parameterTypes(signature: string): string[] {
  return signature.startsWith("(") ? splitList(signature).items.map((item) => item.replace(/^\w+: /, "")) : [];
}

export function resultTypes(signature: string): string[] {
  const results = splitList(signature).rest.replace(/^: /, "");
  return results.startsWith("(") ? splitList(results).items : [results];
}

/** Returns the type of what reading a member gives. */
export function valueType(member: Member | undefined): string {
  if (member?.kind === "event") return "RBXScriptSignal";
  return member?.kind === "property" || member?.kind === "variable" ? member.signature : "";
}
