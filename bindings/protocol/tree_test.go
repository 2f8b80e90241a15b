package protocol

import (
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sandstore/sandstore/stores/wire"
)

func TestNodeSurvivesCoding(t *testing.T) {
	want := &Node{ID: 1, Name: "Game", Class: "DataModel", Children: []*Node{{
		2, "a", "Script", "a.luau", "print(1)", []Link{{"@a", 1, "no"}}, 1, true, "Server",
		[]Property{{"Value", Vector3Property, true, "x", []float64{1, 2, 3}}}, []Property{{Name: "A"}}, []string{"tag"}, nil,
	}}}
	got, r := new(Node), wire.NewReader(encode(want))
	if got.Code(r); r.Err() != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, r.Err())
	}
}

// pathTree is a Hierarchy whose Instances are their own paths.
type pathTree []string

func (t pathTree) Game() string              { return t[0] }
func (t pathTree) Loaded(id int) string      { return t[id-1] }
func (t pathTree) FullName(of string) string { return of }
func (t pathTree) Parent(of string) string   { return strings.TrimPrefix(path.Dir(of), ".") }

func (t pathTree) Child(of, name string) string {
	if slices.Contains(t, of+"/"+name) {
		return of + "/" + name
	}
	return ""
}

func TestResolve(t *testing.T) {
	tree := pathTree{"game", "game/S", "game/S/me", "game/S/me/kid", "game/S/twin", "game/R", "game/R/lib"}
	links := []Link{{Path: "@r", Target: 6}, {Path: "@r/no", Refusal: "refused"}}
	for path, want := range map[string]string{
		"./twin": "game/S/twin", `.\twin`: "game/S/twin", "../R/lib": "game/R/lib", "./me/../twin": "game/S/twin",
		"@self/kid": "game/S/me/kid", "@Game/R": "game/R", "@r/lib": "game/R/lib",
		"@r/no/x": ": refused", "@rr": "@rr is not a valid alias", "twin": "./, ../, or @",
		"./kid": `game/S has no child "kid"; in an init file, the folder's own files are under "@self/kid"`, "./twin.luau": "leave out the file extension", "../../x": "out of the project",
	} {
		got, err := Resolve(tree, "game/S/me", links, path)
		if got != want && (err == nil || !strings.HasSuffix(err.Error(), want)) {
			t.Errorf("%s: got %q, %v; want %s", path, got, err, want)
		}
	}
}
