package panel

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/sandstore/sandstore/sim/ops"
	"github.com/sandstore/sandstore/sim/ops/monitor"
	"github.com/sandstore/sandstore/stores"
	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/panel/record"
)

const (
	shownAlerts       = 20
	shownMentions     = 100
	maxTemplatesBytes = 64 * wire.KB
)

const exampleTemplates = `{
  "user_data_templates": [
    {
      "key_template": {
        "data_store_type": "STANDARD",
        "data_store_name": "PlayerData",
        "key_pattern": "User_{UserId}"
      }
    }
  ]
}`

// operations shows alerts and costs, and forgets users.
type operations struct {
	erasure *erasure
}

// erasure is the report of forgetting a user, or of a preview.
type erasure struct {
	ops.Forgotten
	room    *Recorder
	user    int64
	preview bool
	more    int // mentions
}

type desk struct {
	alerts    []monitor.Alert // newest first
	costs     []quota.Cost
	total     float64
	templates string
	erasure   *erasure
}

func (o *operations) render(s *scene) templ.Component {
	d := &desk{costs: s.Universe().Costs(s.now), templates: cmp.Or(s.room.templates, exampleTemplates)}
	for _, cost := range d.costs {
		d.total += cost.Estimate
	}
	if m := s.room.Monitor; m != nil {
		all := m.Alerts(s.now)
		d.alerts = slices.Clone(all[max(len(all)-shownAlerts, 0):])
		slices.Reverse(d.alerts)
	}
	if o.erasure != nil && o.erasure.room == s.room {
		d.erasure = o.erasure
	}
	return operationsScreen(d)
}

func (o *operations) act(s *scene, name string, form url.Values) (string, error) {
	switch name {
	case "preview", "forget":
		return "", o.forget(s, form, name == "preview")
	case "budget":
		amount, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(form.Get("dollars")), "0"), 64)
		if err != nil {
			return "", fmt.Errorf("a budget is a number of dollars, not %.40q", form.Get("dollars"))
		}
		_, err = ops.SetBudget{Resource: form.Get("resource"), Dollars: amount}.Run(s)
		return "The budget is set.", err
	}
	return "", errUnknown(name)
}

func (o *operations) forget(s *scene, form url.Values, preview bool) error {
	o.erasure = nil
	text := form.Get("templates")
	if len(text) > maxTemplatesBytes {
		return fmt.Errorf("the templates are longer than the limit of %s", size(maxTemplatesBytes))
	}
	s.room.templates = text
	user, err := strconv.ParseInt(strings.TrimSpace(form.Get("user")), 10, 64)
	if err != nil {
		return fmt.Errorf("a user id is a whole number, not %.40q", form.Get("user"))
	}
	templates, err := ops.ParseTemplates([]byte(text))
	if err != nil {
		return fmt.Errorf("templates: %w", err)
	}
	done, err := ops.Forget{UserID: user, Templates: templates, DryRun: preview}.Run(s)
	if err != nil {
		return err
	}
	if !preview {
		s.Forgot(user)
	}
	more := max(len(done.Mentions)-shownMentions, 0)
	done.Mentions = slices.Clone(done.Mentions[:len(done.Mentions)-more])
	o.erasure = &erasure{done, s.room, user, preview, more}
	return nil
}

// named writes what ops calls a place and a key as the other panels do.
func named(p ops.Place, key ops.Text) string {
	return keyName(record.Key{Place: stores.Place{Name: string(p.Name), Scope: string(p.Scope)}, Key: string(key)})
}
