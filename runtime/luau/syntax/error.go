package syntax

import "fmt"

// Error is the first syntax error of a source.
type Error struct {
	Pos
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message)
}
