// Works out which variables are in scope and what types expressions have. It reads
// tokens rather than a tree, since the code at the cursor is seldom complete.

import { membersOf, parameterTypes, resultTypes, valueType, type Member, type Reference } from "./reference";
import { scan, type Block, type Token } from "./tokens";

/** Bounds the work for one question, and with it the depth of recursion. */
const maxSteps = 500;
const nameStyles = ["variableName", "declared", "call", "method", "propertyName"];

interface Variable {
  at: number;
  name: string;
  scope: Block | null;
}

/** A source's tokens. Its methods take their indexes, and give "" for an unknown type. */
export class Outline {
  readonly tokens: Token[];
  private readonly variables: Variable[] = [];
  private steps = 0;

  constructor(private readonly reference: Reference, private readonly source: string) {
    this.tokens = scan(source);
    this.tokens.forEach(({ text: name, style, block }, at) => {
      if (style === "call" && this.text(at - 1) === "function") this.variables.push({ at, name, scope: block?.outer ?? null });
      else if (style === "declared") this.variables.push({ at, name, scope: block?.opener === "params" ? block.outer : block });
    });
  }

  text(i: number): string {
    return this.tokens[i]?.text ?? "";
  }

  isName(i: number): boolean {
    return nameStyles.includes(this.tokens[i]?.style ?? "");
  }

  /** Returns the last token that starts before an offset, or -1. */
  before(offset: number): number {
    const next = this.tokens.findIndex(({ from }) => from >= offset);
    return (next < 0 ? this.tokens.length : next) - 1;
  }

  /** Returns the variables that are in scope at a token, by name. */
  visible(i: number): Map<string, Variable> {
    const scopes = new Set<Block | null>([null]);
    for (let block = this.tokens[i]?.block; block; block = block.outer) scopes.add(block);
    return new Map(this.variables.filter(({ at, scope }) => at <= i && scopes.has(scope)).map((found) => [found.name, found]));
  }

  /** Returns what the name at a token stands for. */
  meaning(i: number): Member | undefined {
    if (!this.isName(i) || ++this.steps > maxSteps) return undefined;
    const named = (member: Member) => member.name === this.text(i);
    if (/^[.:]$/.test(this.text(i - 1))) return membersOf(this.reference, this.typeOf(i - 2)).find(named);
    const variable = this.visible(i).get(this.text(i));
    // In "local game = game", the second is still the global.
    if (!variable || (variable.at === i - 2 && this.text(i - 1) === "=")) return this.reference.globals.find(named);
    if (this.tokens[variable.at]?.style === "call") {
      return { kind: "function", name: variable.name, signature: this.between(variable.at + 1, this.partner(variable.at + 1)), help: "" };
    }
    return { kind: "variable", name: variable.name, signature: this.declaredType(variable.at), help: "" };
  }

  /** Returns the type of the expression that ends at a token, or of a call's later result. */
  typeOf(end: number, result = 0): string {
    if (++this.steps > maxSteps) return "";
    const open = this.partner(end);
    if (this.text(end) === ")" && this.isName(open - 1)) return this.callType(open, result);
    if (result > 0) return "";
    if (this.text(end) === ")") return this.typeOf(end - 1);
    if (this.text(end) === "]") return elementType(this.typeOf(open - 1));
    const style = this.tokens[end]?.style;
    if (style === "typeName") return this.text(end);
    return style === "string" || style === "number" ? style : valueType(this.meaning(end));
  }

  /** Returns the type that is wanted of the argument which starts at a token. */
  argumentType(start: number): string {
    const [open, position] = this.placeInList(start);
    if (this.text(open) !== "(") return "";
    const event = this.text(open - 2) === ":" ? this.meaning(open - 3) : undefined;
    if (event?.kind === "event") return event.signature;
    return parameterTypes(this.meaning(open - 1)?.signature ?? "")[position] ?? "";
  }

  private partner(i: number): number {
    return this.tokens[i]?.partner ?? -1;
  }

  private between(first: number, last: number): string {
    return this.source.slice(this.tokens[first]?.from, (this.tokens[last]?.from ?? 0) + this.text(last).length);
  }

  /** Returns the bracket or keyword that begins the list around a token, and the token's place in the list. */
  private placeInList(i: number): [opener: number, position: number] {
    let position = 0;
    for (i--; i >= 0 && !/^(?:[({[]|local|const|for)$/.test(this.text(i)); i--) {
      if (this.text(i) === ",") position++;
      else if (this.partner(i) >= 0) i = this.partner(i);
    }
    return [i, position];
  }

  /** Returns the last token of the names, calls, indexes and casts that start at a token. */
  private chainEnd(start: number): number {
    let end = Math.max(start, this.partner(start));
    for (;;) {
      if (/^(?:\.|::?)$/.test(this.text(end + 1))) end += 2;
      else if (/^[([]$/.test(this.text(end + 1)) && this.partner(end + 1) > end) end = this.partner(end + 1);
      else return end;
    }
  }

  private callType(open: number, result: number): string {
    const callee = this.text(open - 1);
    if (callee === "pcall" && result > 0) return this.protectedType(open, result - 1);
    const type = resultTypes(this.meaning(open - 1)?.signature ?? "")[result] ?? "";
    if (!type && /^(?:new|from\w+)$/.test(callee)) return /^typeof\((\w+)\)$/.exec(this.typeOf(open - 3))?.[1] ?? "";
    const className = this.text(open + 1).slice(1, -1);
    const namesClass = /^(?:GetService|FindService|new)$/.test(callee) && type.startsWith("Instance");
    return namesClass && Object.hasOwn(this.reference.types, className) ? className : type;
  }

  private protectedType(open: number, result: number): string {
    if (this.text(open + 1) !== "function") return resultTypes(this.meaning(this.chainEnd(open + 1))?.signature ?? "")[result] ?? "";
    const body = this.tokens[open + 1]?.block;
    const returns = this.tokens.findIndex(({ text, block }) => text === "return" && block === body);
    return returns < 0 ? "" : this.typeOf(this.chainEnd(returns + 1), result);
  }

  private declaredType(at: number): string {
    if (this.text(at + 1) === ":") {
      const first = at + 2;
      return this.between(first, this.text(first) === "{" ? this.partner(first) : this.text(first + 1) === "." ? first + 2 : first);
    }
    const [opener, position] = this.placeInList(at);
    if (this.text(opener) === "(") {
      return this.text(opener - 1) === "function" ? (parameterTypes(this.argumentType(opener - 1))[position] ?? "") : "";
    }
    let sign = at + 1;
    while (this.text(sign) === ",") sign += this.text(sign + 2) === ":" ? 4 : 2;
    if (this.text(sign) === "in") {
      const wrapped = /^i?pairs$/.test(this.text(sign + 1));
      return position === 1 ? elementType(this.typeOf(this.chainEnd(sign + (wrapped ? 3 : 1)))) : "";
    }
    if (this.text(sign) !== "=") return "";
    let end = this.chainEnd(sign + 1);
    let result = position;
    for (; result > 0 && this.text(end + 1) === ","; result--) end = this.chainEnd(end + 2);
    return /^(?:[<>]=?|[=~]=|\.\.|and)$/.test(this.text(end + 1)) ? "" : this.typeOf(end, result);
  }
}

function elementType(type: string): string {
  return /^\{\s*([\w.]+)\s*\}\??$/.exec(type)?.[1] ?? "";
}
