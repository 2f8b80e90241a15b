package opencloud_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// specVariable names Roblox's openapi.json. When it is set, every successful
// response of every test is checked against that file. Unlike a JSON Schema
// validator, the check refuses a field that the schema does not declare.
const specVariable = "SANDSTORE_OPENAPI"

// differences are where responses follow real clients instead, by the end of an
// operation's path. docs/open-cloud.md lists each.
var differences = map[string][]string{
	"/items:read":          {".id", ".queueItems", ".data"},
	"/standard-datastores": {".datastores"},
	"/datastore/entries":   {".keys[]"},
	"/entry/versions":      {".versions", ".nextPageCursor"},
	// The value itself is the body, and need not be an object.
	"/entries/entry": {""}, "/entry/increment": {""}, "/versions/version": {""},
}

type schema struct {
	Ref        string `json:"$ref"`
	AllOf      []*schema
	Type       string
	Format     string
	Enum       []any
	Required   []string
	Properties map[string]*schema
	Items      *schema
	Additional json.RawMessage `json:"additionalProperties"`
}

type operation struct {
	Responses map[string]struct {
		Content map[string]struct{ Schema *schema }
		Headers map[string]json.RawMessage
	}
	Scopes []struct{ Name string } `json:"x-roblox-scopes"`

	method, path string
	pattern      *regexp.Regexp
}

type specification struct {
	operations []*operation // longest path first, so a verb wins over a key
	schemas    map[string]json.RawMessage
}

var loadSpec = sync.OnceValues(func() (*specification, error) {
	text, err := os.ReadFile(os.Getenv(specVariable))
	if err != nil {
		return nil, err
	}
	var file struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	spec := &specification{schemas: file.Components.Schemas}
	ours := regexp.MustCompile(`data-?stores|memory-store|publishMessage|luau-execution|messaging-service`)
	parameter := regexp.MustCompile(`\{\w+\}`)
	for path, methods := range file.Paths {
		if !ours.MatchString(path) {
			continue
		}
		for method, raw := range methods {
			op := &operation{method: strings.ToUpper(method), path: path}
			op.pattern = regexp.MustCompile("^" + parameter.ReplaceAllString(path, "[^/]+") + "$")
			if err := json.Unmarshal(raw, op); err != nil {
				return nil, err
			}
			spec.operations = append(spec.operations, op)
		}
	}
	slices.SortFunc(spec.operations, func(a, b *operation) int { return len(b.path) - len(a.path) })
	return spec, nil
})

// specFor returns the specification, or nil if none is named.
func specFor(t *testing.T) *specification {
	t.Helper()
	if os.Getenv(specVariable) == "" {
		return nil
	}
	spec, err := loadSpec()
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func (s *specification) find(method, path string) *operation {
	for _, op := range s.operations {
		if op.method == method && op.pattern.MatchString(path) {
			return op
		}
	}
	return nil
}

func (c *client) checkAgainstSpec(r *response) {
	c.t.Helper()
	spec := specFor(c.t)
	if spec == nil || r.StatusCode >= 300 {
		return
	}
	op := spec.find(r.Request.Method, r.Request.URL.EscapedPath())
	if op == nil { // a presigned URL, or items:add
		return
	}
	c.seen[op] = true
	for _, fault := range spec.check(op, r) {
		c.t.Errorf("%s %s is not as specified: %s", op.method, op.path, fault)
	}
}

func (s *specification) check(op *operation, r *response) (faults []string) {
	declared, ok := op.Responses[strconv.Itoa(r.StatusCode)]
	if !ok {
		return []string{"status " + r.Status}
	}
	for name := range declared.Headers {
		if r.Header.Get(name) == "" {
			faults = append(faults, "no header "+name)
		}
	}
	var want *schema
	for _, content := range declared.Content { // JSON, under one name or several
		want = content.Schema
	}
	if want == nil {
		if r.body != "" && r.body != "{}" {
			faults = append(faults, "a body where none is declared")
		}
		return faults
	}
	value, err := decode(r.body)
	if err != nil {
		return append(faults, err.Error())
	}
	s.compare(want, value, "", func(at, fault string) {
		for end, allowed := range differences {
			if strings.HasSuffix(op.path, end) && slices.Contains(allowed, at) {
				return
			}
		}
		faults = append(faults, at+" "+fault)
	})
	return faults
}

func (s *specification) compare(want *schema, value any, at string, report func(at, fault string)) {
	if name, ok := strings.CutPrefix(want.Ref, "#/components/schemas/"); ok {
		want = &schema{}
		if err := json.Unmarshal(s.schemas[name], want); err != nil {
			report(at, err.Error())
		}
	}
	for _, part := range want.AllOf {
		s.compare(part, value, at, report)
	}
	if want.Type == "" {
		return
	}
	if !hasType(value, want.Type, want.Format) || want.Enum != nil && !slices.Contains(want.Enum, value) {
		report(at, fmt.Sprintf("is %v, not %s %s %v", value, want.Type, want.Format, want.Enum))
		return
	}
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			s.compare(want.Items, item, at+"[]", report)
		}
	case map[string]any:
		for _, name := range want.Required {
			if _, ok := value[name]; !ok {
				report(at+"."+name, "is missing")
			}
		}
		for name, member := range value {
			if property := want.Properties[name]; property != nil {
				s.compare(property, member, at+"."+name, report)
			} else if want.Properties != nil && (want.Additional == nil || string(want.Additional) == "false") {
				report(at+"."+name, "is not declared")
			}
		}
	}
}

func hasType(value any, kind, format string) bool {
	switch value := value.(type) {
	case string:
		_, notTime := time.Parse(time.RFC3339, value)
		_, notDuration := time.ParseDuration(value)
		return kind == "string" && (format != "date-time" || notTime == nil) && (format != "duration" || notDuration == nil)
	case json.Number:
		f, _ := value.Float64()
		return kind == "number" || kind == "integer" && f == math.Trunc(f)
	case bool:
		return kind == "boolean"
	case []any:
		return kind == "array"
	case map[string]any:
		return kind == "object"
	}
	return false
}

func TestTheSpecificationCheckFindsFaults(t *testing.T) {
	spec := specFor(t)
	if spec == nil {
		t.Skip("set " + specVariable)
	}
	r := start(t).put("a", "1")
	for _, body := range []string{`{"size":1}`, `{"id":1}`, `{"state":"GONE"}`, `{"createTime":"noon"}`, `{"users":[1]}`, `[]`} {
		if r.body = body; len(spec.check(spec.find("GET", entries+"/a"), r)) != 1 {
			t.Errorf("%s passes for an entry", body)
		}
	}
}
