// Package filter parses the little of the Common Expression Language that Open
// Cloud's listings take:
//
//	filter    = [ condition { "&&" condition } ]
//	condition = field ( "<" | "<=" | ">" | ">=" ) value | field ".startsWith(" value ")"
//	value     = a string in either kind of quotes | a number or a time, unquoted
//
// Which fields and operators make sense is for each listing to say.
package filter

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A filter may have this many bytes and conditions.
const (
	maxBytes      = 2048
	maxConditions = 4
)

// The operators of a condition.
const (
	AtMost     = "<="
	AtLeast    = ">="
	Below      = "<"
	Above      = ">"
	StartsWith = ".startsWith("
)

// Condition compares a field with a value.
type Condition struct {
	Field    string
	Operator string
	Value    string
	Quoted   bool
}

// Parse returns the conditions that must all hold. No two have the same field and operator.
func Parse(text string) ([]Condition, error) {
	if len(text) > maxBytes {
		return nil, fmt.Errorf("it is longer than %d bytes", maxBytes)
	}
	p := parser{strings.TrimSpace(text)}
	var all []Condition
	for p.rest != "" {
		if len(all) == maxConditions {
			return nil, fmt.Errorf("it has more than %d conditions", maxConditions)
		}
		if len(all) > 0 && !p.accept("&&") {
			return nil, p.expected("&&")
		}
		next, err := p.condition()
		if err != nil {
			return nil, err
		}
		for _, earlier := range all {
			if earlier.Field == next.Field && earlier.Operator == next.Operator {
				return nil, fmt.Errorf("it compares %s twice in the same way", next.Field)
			}
		}
		all = append(all, next)
	}
	return all, nil
}

// parser holds what is left of a filter, without leading space.
type parser struct{ rest string }

func (p *parser) accept(token string) bool {
	rest, ok := strings.CutPrefix(p.rest, token)
	p.rest = strings.TrimSpace(rest)
	return ok
}

// word takes letters, digits and the bytes of extra.
func (p *parser) word(extra string) string {
	rest := strings.TrimLeft(p.rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"+extra)
	word := p.rest[:len(p.rest)-len(rest)]
	p.accept(word)
	return word
}

func (p *parser) expected(what string) error {
	if p.rest == "" {
		return fmt.Errorf("expected %s at its end", what)
	}
	return fmt.Errorf("expected %s at %.20q", what, p.rest)
}

func (p *parser) condition() (c Condition, err error) {
	if c.Field = p.word("_"); c.Field == "" {
		return c, p.expected("a field")
	}
	for _, operator := range []string{AtMost, AtLeast, Below, Above, StartsWith} {
		if p.accept(operator) {
			c.Operator = operator
			break
		}
	}
	if c.Operator == "" {
		return c, p.expected("<, <=, >, >= or .startsWith(")
	}
	if c.Quoted = strings.HasPrefix(p.rest, `"`) || strings.HasPrefix(p.rest, "'"); c.Quoted {
		c.Value, err = p.quoted()
	} else if c.Value = p.word("+-.:"); c.Value == "" {
		err = p.expected("a value")
	}
	if err == nil && c.Operator == StartsWith && !p.accept(")") {
		err = p.expected(")")
	}
	return c, err
}

func (p *parser) quoted() (string, error) {
	quote, rest := p.rest[0], p.rest[1:]
	var text []byte
	for rest != "" && rest[0] != quote {
		if strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\'`) { // in either kind of string, unlike Go's
			text, rest = append(text, rest[1]), rest[2:]
			continue
		}
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", fmt.Errorf("a string has a bad escape at %.6q", rest)
		}
		text, rest = utf8.AppendRune(text, r), tail
	}
	if rest == "" {
		return "", errors.New("a string is not closed")
	}
	p.rest = strings.TrimSpace(rest[1:])
	return string(text), nil
}
