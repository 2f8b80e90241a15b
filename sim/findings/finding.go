package findings

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sandstore/sandstore/stores/wire"
)

// Rule is a kind of finding.
type Rule struct {
	ID       string
	DataLoss bool   // it shows data being lost, and not only a risk or a waste
	When     string // exactly what raises it
	Why      string
	Fix      string

	// mechanics marks a rule on how calls are made rather than on what they store.
	// Users can do nothing about such a finding inside a library.
	mechanics bool
	bit       ruleSet
}

type ruleSet uint32

var rules = numbered(
	&lostUpdate, &staleRetry, &droppedData, &unsavedAtShutdown, &transformError, &metadataCleared,
	&noPcall, &retryWithoutBackoff, &cachedVerification, &storePerPlayer, &unstableKey, &savePerChange,
	&synchronizedRequests, &hotKey, &nearSizeLimit, &nonJSONNumber, &longExpiration, &unremovedQueueItem,
)

func numbered(all ...*Rule) []*Rule {
	for i, rule := range all {
		rule.bit = 1 << i
	}
	return all
}

// Rules returns every rule, those on data loss first.
func Rules() []Rule {
	all := make([]Rule, len(rules))
	for i, rule := range rules {
		all[i] = *rule
	}
	return all
}

// Lookup returns the rule with that id.
func Lookup(id string) (Rule, error) {
	if i := slices.IndexFunc(rules, func(rule *Rule) bool { return rule.ID == id }); i >= 0 {
		return *rules[i], nil
	}
	return Rule{}, fmt.Errorf("no finding has the id %q; \"sandstore explain\" lists them", id)
}

// Finding is the first time that one place in a script broke one rule.
type Finding struct {
	ID       string    `json:"id"`
	DataLoss bool      `json:"data_loss"`
	File     string    `json:"file"`
	Line     int       `json:"line"`
	Server   int       `json:"server"`
	Time     wire.Time `json:"-"`

	// The key concerned. Name is empty if there is none.
	Structure wire.Kind `json:"-"`
	Name      string    `json:"name,omitempty"`
	Scope     string    `json:"scope,omitempty"`
	Key       string    `json:"key,omitempty"`

	Message  string   `json:"message"`
	Evidence []string `json:"evidence,omitempty"`
	Fix      string   `json:"fix"`
}

// String returns the finding's first line.
func (f *Finding) String() string {
	return fmt.Sprintf("%s:%d: %s: %s", f.File, f.Line, f.ID, f.Message)
}

// Write prints findings with their evidence, the fix under the first of each id,
// and a count. It prints nothing if there are none.
func Write(w io.Writer, findings []*Finding) error {
	if len(findings) == 0 {
		return nil
	}
	var b strings.Builder
	fixed, losses := map[string]bool{}, 0
	for _, f := range findings {
		b.WriteString(f.String() + "\n")
		for _, line := range f.Evidence {
			b.WriteString("    " + line + "\n")
		}
		if !fixed[f.ID] {
			fixed[f.ID] = true
			b.WriteString("    Fix: " + f.Fix + "\n")
		}
		if f.DataLoss {
			losses++
		}
	}
	b.WriteString(count(len(findings), "finding"))
	if losses > 0 {
		fmt.Fprintf(&b, ", %d of data loss", losses)
	}
	fmt.Fprintf(&b, ". For more: sandstore explain %s\n", findings[0].ID)
	_, err := io.WriteString(w, b.String())
	return err
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
