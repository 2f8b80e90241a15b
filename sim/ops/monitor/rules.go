package monitor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Rules are the user's thresholds. The zero Rules has none.
type Rules []Rule

// Rule is one threshold on a metric.
type Rule struct {
	name, metricName, severity string
	metric                     metric
	above, below               *float64
	sustain                    time.Duration
}

// Set takes one setting of a rule, whose key reads "NAME.FIELD".
func (rules *Rules) Set(key, value string) error {
	dot := strings.LastIndexByte(key, '.')
	if dot < 1 {
		return errors.New("an alert is a table, such as [alerts.many_failures], with a metric and above or below")
	}
	name, field := key[:dot], key[dot+1:]
	if slices.ContainsFunc(builtIn(), func(a alarm) bool { return a.id == name }) {
		return fmt.Errorf("%s is a built-in alert; choose another name", name)
	}
	at := slices.IndexFunc(*rules, func(r Rule) bool { return r.name == name })
	if at < 0 {
		at, *rules = len(*rules), append(*rules, Rule{name: name})
	}
	if wants := (*rules)[at].set(field, value); wants != "" {
		return fmt.Errorf("%s of the alert %s must be %s, not %q", field, name, wants, value)
	}
	return nil
}

// set says what the field wants, if the value is not that.
func (r *Rule) set(field, value string) (wants string) {
	var ok bool
	switch field {
	case "metric":
		r.metricName, wants = value, metricNames
		r.metric, ok = findMetric(value)
	case "above", "below":
		n, err := strconv.ParseFloat(value, 64)
		if wants, ok = "a number", err == nil && !math.IsNaN(n); field == "above" {
			r.above = &n
		} else {
			r.below = &n
		}
	case "for":
		var err error
		r.sustain, err = time.ParseDuration(value)
		wants, ok = "a duration such as 5m or 2h", err == nil && r.sustain >= 0
	case "severity":
		r.severity, wants, ok = value, "warning or critical", value == Warning || value == Critical
	default:
		wants = "left out: an alert has metric, above, below, for and severity"
	}
	if ok {
		return ""
	}
	return wants
}

// Check refuses a rule that lacks a part.
func (rules Rules) Check() error {
	for _, r := range rules {
		if r.metric.read == nil || r.above == nil && r.below == nil {
			return fmt.Errorf("the alert %s needs a metric, and above or below", r.name)
		}
	}
	return nil
}

func (r Rule) alarm() alarm {
	number := func(n float64) string { return strconv.FormatFloat(math.Round(n*1e6)/1e6, 'f', -1, 64) }
	return alarm{id: r.name, severity: cmp.Or(r.severity, Warning), sustain: r.sustain, test: func(v *view) string {
		switch value := r.metric.read(v); {
		case r.above != nil && value > *r.above:
			return r.metricName + " is " + number(value) + ", above " + number(*r.above)
		case r.below != nil && value < *r.below && v.now == v.end: // a minute under way may yet get there
			return r.metricName + " is " + number(value) + ", below " + number(*r.below)
		}
		return ""
	}}
}
