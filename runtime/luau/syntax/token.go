package syntax

// kind is the class of a token.
type kind uint8

const (
	tEOF kind = iota
	tName
	tNumber
	tAttribute   // @name
	tString      // quoted
	tLongString  // [[text]]
	tInterpWhole // `text`
	tInterpBegin // `text{
	tInterpMid   // }text{
	tInterpEnd   // }text`

	// The lexer reports no errors: the message depends on what the parser expects.
	tBrokenString
	tBrokenComment
	tDoubleBrace // `text{{
	tNonASCII
	tStray // an ASCII character that starts no token

	tBinary   // an operator that is nothing else; see token.op
	tCompound // += and its kin; see token.op
	tMinus
	tLess
	tGreater
	tHash
	tBang
	tAssign
	tLParen
	tRParen
	tLBrace
	tRBrace
	tLBracket
	tRBracket
	tComma
	tSemicolon
	tColon
	tCast
	tDot
	tEllipsis
	tArrow
	tQuestion
	tPipe
	tAmpersand
	tAttributeList

	tBreak
	tDo
	tElse
	tElseif
	tEnd
	tFalse
	tFor
	tFunction
	tIf
	tIn
	tLocal
	tNil
	tNot
	tRepeat
	tReturn
	tThen
	tTrue
	tUntil
	tWhile
)

// spelling holds the tokens that the parser may demand.
var spelling = [...]string{
	tGreater: ">", tAssign: "=", tLParen: "(", tRParen: ")", tRBrace: "}", tRBracket: "]",
	tComma: ",", tColon: ":", tArrow: "->", tLess: "<",
	tDo: "do", tElse: "else", tEnd: "end", tIn: "in", tThen: "then", tUntil: "until",
}

type token struct {
	Pos
	kind kind
	op   Op     // set if the token is a binary operator or a compound assignment
	text string // as written; for a string or attribute, without the delimiters
}

// String describes the token in an error message.
func (t token) String() string {
	switch t.kind {
	case tEOF:
		return "<eof>"
	case tString, tLongString:
		return `"` + t.text + `"`
	case tInterpWhole:
		return "`" + t.text + "`"
	case tInterpBegin:
		return "`" + t.text + "{"
	case tInterpMid:
		return "}" + t.text + "{"
	case tInterpEnd:
		return "}" + t.text + "`"
	case tBrokenString:
		return "malformed string"
	case tBrokenComment:
		return "unfinished comment"
	case tDoubleBrace:
		return `'{{', which is invalid (did you mean '\{'?)`
	case tNonASCII:
		return describeCharacter(t.text)
	case tStray:
		if c := t.text[0]; c < ' ' || c == 0x7f {
			return describeCharacter(t.text)
		}
	}
	return "'" + t.text + "'"
}

// classify tells keywords from names.
func classify(word string) (kind, Op) {
	switch word {
	case "and":
		return tBinary, And
	case "or":
		return tBinary, Or
	case "break":
		return tBreak, 0
	case "do":
		return tDo, 0
	case "else":
		return tElse, 0
	case "elseif":
		return tElseif, 0
	case "end":
		return tEnd, 0
	case "false":
		return tFalse, 0
	case "for":
		return tFor, 0
	case "function":
		return tFunction, 0
	case "if":
		return tIf, 0
	case "in":
		return tIn, 0
	case "local":
		return tLocal, 0
	case "nil":
		return tNil, 0
	case "not":
		return tNot, 0
	case "repeat":
		return tRepeat, 0
	case "return":
		return tReturn, 0
	case "then":
		return tThen, 0
	case "true":
		return tTrue, 0
	case "until":
		return tUntil, 0
	case "while":
		return tWhile, 0
	}
	return tName, 0
}

type symbol struct {
	text string
	kind kind
	op   Op
}

// symbols lists the punctuation by its first byte, longest first.
var symbols = [128][]symbol{
	'+': {{"+=", tCompound, Add}, {"+", tBinary, Add}},
	'-': {{"-=", tCompound, Sub}, {"->", tArrow, 0}, {"-", tMinus, Sub}},
	'*': {{"*=", tCompound, Mul}, {"*", tBinary, Mul}},
	'/': {{"//=", tCompound, FloorDiv}, {"//", tBinary, FloorDiv}, {"/=", tCompound, Div}, {"/", tBinary, Div}},
	'%': {{"%=", tCompound, Mod}, {"%", tBinary, Mod}},
	'^': {{"^=", tCompound, Pow}, {"^", tBinary, Pow}},
	'.': {{"...", tEllipsis, 0}, {"..=", tCompound, Concat}, {"..", tBinary, Concat}, {".", tDot, 0}},
	'=': {{"==", tBinary, Eq}, {"=", tAssign, 0}},
	'~': {{"~=", tBinary, Ne}},
	'<': {{"<=", tBinary, Le}, {"<", tLess, Lt}},
	'>': {{">=", tBinary, Ge}, {">", tGreater, Gt}},
	':': {{"::", tCast, 0}, {":", tColon, 0}},
	'@': {{"@[", tAttributeList, 0}},
	'#': {{"#", tHash, 0}},
	'!': {{"!", tBang, 0}},
	'(': {{"(", tLParen, 0}},
	')': {{")", tRParen, 0}},
	'{': {{"{", tLBrace, 0}},
	'}': {{"}", tRBrace, 0}},
	'[': {{"[", tLBracket, 0}},
	']': {{"]", tRBracket, 0}},
	',': {{",", tComma, 0}},
	';': {{";", tSemicolon, 0}},
	'?': {{"?", tQuestion, 0}},
	'|': {{"|", tPipe, 0}},
	'&': {{"&", tAmpersand, 0}},
}
