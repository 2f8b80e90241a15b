package ops_test

import (
	"strings"
	"testing"

	"github.com/sandstore/sandstore/sim/ops"
)

func TestBadTemplatesAreRefused(t *testing.T) {
	const good = `{"data_store_template":{"data_store_type":"STANDARD","data_store_pattern":"P_{UserId}"}}`
	for templates, want := range map[string]string{
		strings.Repeat(good+",", 100) + good:                    "100 is the most",
		good + "," + strings.Replace(good, "{UserId}", "1", 1):  "template 2: it has no {UserId}",
		strings.Replace(good, "STANDARD", "ORDERED", 1):         "must be STANDARD",
		strings.Replace(good, "store_pattern", "store_name", 1): `unknown field "data_store_name"`,
		`{}`:         "either",
		good + ",\n": "line 2",
	} {
		if _, err := ops.ParseTemplates([]byte(`{"user_data_templates":[` + templates + `]}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s gave %v, want %s", templates, err, want)
		}
	}
}

func TestForgetTakesAUserOutOfAJobWithoutLosingItsPlace(t *testing.T) {
	s, job := newSite(start), ops.Job{Script: "job", Place: ops.Place{Name: "P"}}
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range []ops.Text{"User_11", "User_22", "User_33"} {
		must(ops.Set{Place: job.Place, Key: key, Value: "1"}.Run(s))
	}
	must(ops.Step{Job: job, Key: "User_11", Action: ops.Keep}.Run(s))
	must(ops.Step{Job: job, Key: "User_22", Action: ops.Fail, Error: "no"}.Run(s))
	forgotten, err := ops.Forget{UserID: 22, Templates: []ops.Template{{Key: &ops.KeyTemplate{Type: "STANDARD", Name: "P", Key: "User_{UserId}"}}}}.Run(s)
	must(nil, err)
	work, err := ops.OpenJob{Job: job}.Run(s)
	must(nil, err)
	bookmark := s.universe.Bookmark(s.universe.Bookmarks()[0])
	if len(forgotten.Mentions) > 0 || strings.Contains(bookmark, "22") || len(work.Keys) != 1 || work.Keys[0] != "User_33" {
		t.Errorf("mentions %v, bookmark %s, due %v", forgotten.Mentions, bookmark, work.Keys)
	}
}
