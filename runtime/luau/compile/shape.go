package compile

import (
	"github.com/sandstore/sandstore/runtime/luau/syntax"
	"github.com/sandstore/sandstore/runtime/luau/vm"
)

// maxPredictedCount is the longest loop whose length sizes a table.
const maxPredictedCount = 16

// shape sizes a table that starts as {}, from the assignments to it that the source shows.
type shape struct {
	constructor site
	fields      map[string]bool
}

// newShape returns a shape if value, compiled from instruction start on, is {} or setmetatable({}, x).
func (f *function) newShape(value syntax.Expr, start int) *shape {
	if call, ok := value.(*syntax.Call); ok && len(call.Args) == 2 {
		if callee, ok := call.Func.(*syntax.GlobalRef); ok && callee.Name == "setmetatable" {
			value, start = call.Args[0], start+1
		}
	}
	if table, ok := value.(*syntax.Table); !ok || len(table.Items) > 0 {
		return nil
	}
	return &shape{constructor: site{f.proto, start}, fields: map[string]bool{}}
}

func (f *function) variableOf(e syntax.Expr) *variable {
	if ref, ok := e.(*syntax.LocalRef); ok {
		return f.variables[ref.Local]
	}
	return &variable{}
}

// predictShape makes room for an assignment's target in the table that it goes to.
func (f *function) predictShape(target syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Field:
		if s := f.variableOf(target.Object).shape; s != nil {
			s.fields[target.Name] = true
			s.constructor.instruction().K = vm.Int(len(s.fields))
		}
	case *syntax.Index:
		s := f.variableOf(target.Object).shape
		if s == nil {
			return
		}
		arraySize := &s.constructor.instruction().D
		if number, ok := target.Key.(*syntax.Number); ok && number.Value == float64(*arraySize+1) {
			*arraySize++
		} else if *arraySize == 0 {
			*arraySize = int32(f.variableOf(target.Key).countsTo)
		}
	}
}

// smallCount returns n for a loop written "for i = 1, n" with a small literal n, or else 0.
func smallCount(s *syntax.NumericFor) int {
	from, _ := s.From.(*syntax.Number)
	to, _ := s.To.(*syntax.Number)
	if s.Step != nil || from == nil || to == nil || from.Value != 1 || to.Value > maxPredictedCount {
		return 0
	}
	return int(to.Value)
}
