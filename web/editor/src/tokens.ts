// The Luau tokenizer. Besides each token's style it keeps the blocks and brackets
// that are open, which give the indentation and the scopes.

import { StringStream } from "@codemirror/language";

export const keywords = "and break do else elseif end for function if in local not or repeat return then until while".split(" ");
export const softKeywords = ["const", "continue", "export", "type"];
export const constants = ["true", "false", "nil"];
export const tabSize = 4;

/** An open block, bracket or interpolation. */
export interface Block {
  /** The opening token, or "params", or "choice" for an if-expression before its else. */
  opener: string;
  indent: number;
  outer: Block | null;
}

export interface State {
  block: Block | null;
  /** The string or comment that goes on from the line before. */
  open: { closer: string; style: "string" | "comment" } | null;
  /** The type being read: where it began, whether it could end here, and whether an = is still to come. */
  type: { block: Block | null; whole: boolean; alias: boolean } | null;
  /** Whether a colon here begins a type. */
  declaring: boolean;
  /** Whether "function" has come, but not yet its parameters. */
  heading: boolean;
  /** Whether an expression must follow. */
  operand: boolean;
  last: string;
}

export function startState(): State {
  return { block: null, open: null, type: null, declaring: false, heading: false, operand: false, last: "" };
}

const word = /^[A-Za-z_]\w*/;
const number = /^(?:0[xXbB][\da-fA-F_]+|(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?[\d_]+)?)/;
const symbol = /^(?:\.\.\.|\.\.=?|::|->|\/\/=?|[-+*/%^=~<>]=|.)/;
const callArguments = /^\s*[({"'`]/;
const beforeOperand = /^(?:and|or|not|in|if|elseif|while|until|return|[-+*/%^#<>,([{]|\.\.|\/\/|.*=)$/;

/** Reads one token, and returns its style. */
export function token(stream: StringStream, state: State): string | null {
  if (state.open) return quoted(stream, state, state.open);
  if (stream.eatSpace()) return null;
  const long = stream.match(/^(--)?\[(=*)\[/) as RegExpMatchArray | null;
  if (long) return quoted(stream, state, { closer: `]${long[2]}]`, style: long[1] ? "comment" : "string" });
  if (stream.match(/^--.*/)) return stream.current().startsWith("--!") ? "meta" : "comment";
  if (stream.match(/^["'`]/)) return quoted(stream, state, { closer: stream.current(), style: "string" });
  if (state.block?.opener === "`" && stream.eat("}")) {
    close(state);
    Object.assign(state, { open: { closer: "`", style: "string" }, type: null });
    return "interpolation";
  }
  if (stream.match(/^@\w*/)) return "meta";

  const style = (state.type && inType(stream, state, state.type)) ?? inCode(stream, state);
  state.last = stream.current();
  return style;
}

function begin(stream: StringStream, state: State, opener: string): void {
  state.block = { opener, indent: stream.indentation(), outer: state.block };
}

function close(state: State): void {
  state.block = state.block?.outer ?? null;
}

function quoted(stream: StringStream, state: State, open: NonNullable<State["open"]>): string {
  const short = open.closer.length === 1;
  if (open.style === "string") Object.assign(state, { operand: false, last: '"', type: state.type && { ...state.type, whole: true } });
  state.open = open;
  while (!stream.eol()) {
    if (stream.match(open.closer)) {
      state.open = null;
      return open.style;
    }
    if (open.closer === "`" && stream.peek() === "{") {
      if (stream.current()) return open.style;
      stream.next();
      begin(stream, state, "`");
      Object.assign(state, { open: null, operand: true });
      return "interpolation";
    }
    if (short && stream.match(/^\\(?:z\s*)?$/)) return open.style;
    if (!(short && stream.match(/^\\(?:u\{\w*\}|.)/))) stream.next();
  }
  if (short) state.open = null;
  return open.style;
}

/** Reads a token of a type, or returns null where the type has ended. */
function inType(stream: StringStream, state: State, type: NonNullable<State["type"]>): string | null {
  const nested = state.block !== type.block;
  const goesOn = stream.match(/^(?:->|[|&?<]|\.(?!\.))/, false) || (type.alias && stream.peek() === "=") || state.last === "typeof";
  const cutShort = stream.match(/^(?:local|end|return|do|then|else|if|for|while)\b/, false) || (!nested && stream.match(/^[)\]}]/, false));
  if (cutShort || (!nested && type.whole && !goesOn)) {
    Object.assign(state, { block: type.block, type: null });
    return null;
  }
  const isWord = Boolean(stream.match(word));
  if (!isWord) stream.match(/^(?:->|\.\.\.|.)/);
  const text = stream.current();
  if (/^[({[<]$/.test(text)) begin(stream, state, text);
  else if (nested && /^[)}\]>]$/.test(text)) close(state);
  state.type = { block: type.block, whole: isWord || /^[)}\]>?]$/.test(text), alias: type.alias && (nested || text !== "=") };
  if (!isWord) return "punctuation";
  return nested && stream.match(/^\s*:/, false) ? "propertyName" : "typeName";
}

function beginType(state: State, alias = false): void {
  state.type = { block: state.block, whole: false, alias };
}

function inCode(stream: StringStream, state: State): string {
  const { operand, declaring } = state;
  state.operand = state.declaring = false;
  if (stream.match(number)) return "number";
  if (stream.match(word)) return inWord(stream, state, operand, declaring);
  stream.match(symbol);
  const text = stream.current();
  state.operand = beforeOperand.test(text);
  if (/^[({[]$/.test(text)) {
    begin(stream, state, state.heading ? "params" : text);
    state.heading = false;
  } else if (/^[)}\]]$/.test(text)) {
    state.declaring = state.block?.opener === "params";
    if (/^(?:params|[({[])$/.test(state.block?.opener ?? "")) close(state);
  } else if (text === "::" || (text === ":" && (declaring || state.block?.opener === "params"))) {
    beginType(state);
    Object.assign(state, { declaring: declaring && state.last !== ")", operand: false });
  } else if (text === ",") state.declaring = declaring;
  return /^[()[\]{},;.:]$/.test(text) ? "punctuation" : "operator";
}

function inWord(stream: StringStream, state: State, operand: boolean, declaring: boolean): string {
  const text = stream.current();
  if (constants.includes(text)) return "atom";
  if (keywords.includes(text)) {
    keyword(stream, state, operand);
    return "keyword";
  }
  const called = stream.match(callArguments, false);
  if ((state.last === "." || state.last === ":") && !state.type) return called ? "method" : "propertyName";
  if (!operand && isSoftKeyword(stream)) {
    state.declaring = text === "const";
    if (text === "type" && !stream.match(/^\s+function\b/, false)) beginType(state, true);
    return "keyword";
  }
  state.declaring = declaring && /^(?:local|const|for|,)$/.test(state.last);
  if (state.declaring || state.block?.opener === "params") return "declared";
  return called ? "call" : "variableName";
}

function isSoftKeyword(stream: StringStream): boolean {
  const text = stream.current();
  if (text === "continue") return !stream.match(/^\s*(?:[({["'.:,]|[-+*/%^]?=)/, false);
  const next = stream.match(/^\s+([A-Za-z_]\w*)/, false) as RegExpMatchArray | null;
  const name = next?.[1];
  return softKeywords.includes(text) && name !== undefined && (name === "function" || !keywords.includes(name));
}

function keyword(stream: StringStream, state: State, operand: boolean): void {
  const text = stream.current();
  const inChoice = state.block?.opener === "choice";
  state.operand = beforeOperand.test(text) || (inChoice && (text === "then" || text === "else"));
  state.declaring = text === "local" || text === "for";
  state.heading = text === "function";
  if (text === "if") begin(stream, state, operand ? "choice" : text);
  else if (/^(?:function|do|repeat)$/.test(text)) begin(stream, state, text);
  else if (text === "end" || text === "until" || (text === "else" && inChoice)) close(state);
  else if (text.startsWith("else") && !inChoice && state.block) state.block = { ...state.block }; // a new scope
}

export interface Token {
  text: string;
  style: string;
  from: number;
  /** What is open after the token. */
  block: Block | null;
  /** For a bracket, the index of the other one. */
  partner?: number;
}

/** Returns the tokens of a source, without its comments. */
export function scan(source: string): Token[] {
  const tokens: Token[] = [];
  const unclosed: number[] = [];
  const state = startState();
  let offset = 0;
  for (const line of source.split("\n")) {
    for (const stream = new StringStream(line, tabSize, tabSize); !stream.eol(); stream.start = stream.pos) {
      const style = token(stream, state);
      if (!style || style === "comment" || style === "meta") continue;
      const found: Token = { text: stream.current(), style, from: offset + stream.start, block: state.block };
      if (style === "punctuation" && "([{".includes(found.text)) unclosed.push(tokens.length);
      else if (style === "punctuation" && ")]}".includes(found.text)) found.partner = unclosed.pop();
      const opener = tokens[found.partner ?? -1];
      if (opener) opener.partner = tokens.length;
      tokens.push(found);
    }
    offset += line.length + 1;
  }
  return tokens;
}
