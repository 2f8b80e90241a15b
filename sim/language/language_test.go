package language

import (
	"slices"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/bindings"
)

func TestCheckCountsColumnsAsBrowsersDo(t *testing.T) {
	if problem := Check("const x: number = 1\nprint(`{x}`)"); problem != nil {
		t.Errorf("a sound source has the problem %+v", problem)
	}
	if problem := Check("print(1)\nprint('é😀' +)"); problem == nil || problem.Line != 2 || problem.Column != 14 {
		t.Errorf("got %+v, want line 2 and column 14", problem)
	}
	if Check(strings.Repeat("(", 200_000)) == nil {
		t.Error("endless nesting has no problem")
	}
}

func TestEveryAnnotationNamesAFunction(t *testing.T) {
	for line := range strings.Lines(library) {
		path, _, _ := strings.Cut(line, "(")
		if m := find(Describe(), path); m == nil || m.Kind != "function" || m.Help == "" {
			t.Errorf("%s is %+v", path, m)
		}
	}
}

func TestDescribeReadsTheBindings(t *testing.T) {
	r := Describe()
	for owner, name := range map[string]string{
		"GlobalDataStore": "UpdateAsync", "Players": "PlayerAdded", "typeof(bit32)": "bxor",
		"Enums": "SortDirection", "typeof(Enum.SortDirection)": "Descending",
	} {
		if !slices.ContainsFunc(r.Types[owner].Members, func(m bindings.Member) bool { return m.Name == name }) {
			t.Errorf("%s lacks %s", owner, name)
		}
	}
	if game := find(r, "game"); game.Signature != "DataModel" || r.Types["DataStore"].Super != "GlobalDataStore" {
		t.Errorf("game is %+v, and DataStore extends %q", game, r.Types["DataStore"].Super)
	}
	if find(r, "Region3") != nil {
		t.Error("a global that is not emulated is offered")
	}
	if !slices.Contains(r.Services, "MemoryStoreService") || !slices.Contains(r.Creatable, "DataStoreSetOptions") {
		t.Errorf("the services are %v, and Instance.new takes %v", r.Services, r.Creatable)
	}
}
