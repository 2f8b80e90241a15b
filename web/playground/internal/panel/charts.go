package panel

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/panel/record"
)

// charts shows the dashboards of Creator Hub. Its view has a service (standard,
// ordered or memory), a range and an api.
type charts struct{}

func (charts) act(_ *scene, name string, _ url.Values) (string, error) { return "", errUnknown(name) }

var rangeNames = [len(record.Steps)]string{"2 min", "1 h", "24 h", "30 d"}

// board is the charts of one service over one range.
type board struct {
	service string
	index   int // of the range
	steps   []record.Step
	apis    []string
	charts  []*chart
}

func (charts) render(s *scene) templ.Component {
	history := &s.room.log.History
	s.room.log.Usage(s.now)
	b := &board{service: cmp.Or(s.view.Get("service"), "standard"), index: slices.Index(rangeNames[:], s.view.Get("range"))}
	if b.index < 0 {
		b.index = history.Covering(s.now)
	}
	b.steps = history.Range(b.index, s.now)
	if b.service == "memory" {
		b.charts = []*chart{
			b.levelChart("Memory usage", record.MemorySize),
			b.rateChart("API request units", record.MemoryUnits, func(t record.Tally) (string, int) { return b.api(t), t.Spent }),
		}
		b.charts[1].unit = "units a minute"
		b.addCounts(s.view.Get("api"))
		return chartsScreen(s, b)
	}
	b.addCounts(s.view.Get("api"))
	for i, name := range []string{"Read", "Write", "List", "Remove"} {
		budget := wire.StandardRead + wire.Budget(i)
		if b.service == "ordered" {
			budget += wire.OrderedRead
		}
		b.charts = append(b.charts, b.rateChart(name+" request quota usage", int(budget), func(t record.Tally) (string, int) {
			return when(wire.BudgetFor(t.Kind, t.Op).Shared() == budget, "Used"), t.Spent
		}))
	}
	b.charts = append(b.charts, b.levelChart("Storage usage", record.Storage))
	return chartsScreen(s, b)
}

func (b *board) api(t record.Tally) string {
	if t.Kind.IsMemory() {
		return capital(t.Kind.String()) + " " + t.Method.String()
	}
	return t.Method.String()
}

func (b *board) shows(kind wire.Kind) bool {
	return kind.IsMemory() == (b.service == "memory") && (kind == wire.Ordered) == (b.service == "ordered")
}

// addCounts adds the three charts of requests that both dashboards have.
func (b *board) addCounts(api string) {
	byAPI := b.lines(func(t record.Tally) (string, int) { return b.api(t), t.Calls })
	for _, l := range byAPI {
		b.apis = append(b.apis, l.name)
	}
	if !slices.Contains(b.apis, api) {
		api = ""
	}
	byStatus := b.lines(func(t record.Tally) (string, int) { return t.Status.String(), t.Calls })
	byBoth := b.lines(func(t record.Tally) (string, int) {
		if api == "" {
			return dotted(b.api(t), t.Status.String()), t.Calls
		}
		return when(b.api(t) == api, t.Status.String()), t.Calls
	})
	b.charts = append(b.charts,
		newChart("Request count by API", byAPI, nil), newChart("Request count by status", byStatus, nil),
		newChart("Requests by API × status", byBoth, nil))
	b.charts[len(b.charts)-1].choosesAPI = true
}

// lines adds the tallies up, under the names that sort gives them, as amounts a
// minute. Steps shorter than that look back a minute, as the quotas do.
func (b *board) lines(sort func(record.Tally) (name string, amount int)) (lines []line) {
	step, lead := record.Steps[b.index], len(b.steps)-record.Points
	back := max(int(time.Minute/step), 1)
	index := map[string]int{}
	for at := range b.steps {
		for _, t := range b.steps[at].Tallies {
			name, amount := sort(t)
			if !b.shows(t.Kind) || name == "" || amount == 0 || at+back <= lead {
				continue
			}
			if _, known := index[name]; !known {
				index[name], lines = len(lines), append(lines, line{name: name})
			}
			l := &lines[index[name]]
			for point := max(at-lead, 0); point < min(at-lead+back, record.Points); point++ {
				l.points[point] += float64(amount) / max(step.Minutes(), 1)
			}
			if at >= lead {
				l.total += amount
			}
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return strings.Compare(a.name, b.name) })
	return lines
}

func (b *board) levels(level int) (used, limit *line) {
	used, limit = &line{name: "Used"}, &line{name: "Limit"}
	for i, step := range b.steps[len(b.steps)-record.Points:] {
		used.points[i], limit.points[i] = float64(step.Peak[level].Used), float64(step.Peak[level].Limit)
	}
	return used, limit
}

func (b *board) levelChart(title string, level int) *chart {
	used, limit := b.levels(level)
	c := newChart(title, []line{*used}, limit)
	c.unit = "bytes"
	return c
}

func (b *board) rateChart(title string, level int, sort func(record.Tally) (string, int)) *chart {
	_, limit := b.levels(level)
	lines := b.lines(sort)
	if len(lines) > 1 { // the limit is on their sum
		lines = append(b.lines(func(t record.Tally) (string, int) { return "Total", t.Spent }), lines...)
	}
	return newChart(title, lines, limit)
}

// times labels the start, the middle and the end of the range.
func (b *board) times() (labels []tick) {
	layout := [...]string{time.TimeOnly, "15:04", "Jan 2 15:04", "Jan 2"}[b.index]
	for _, point := range []int{0, record.Points / 2, record.Points - 1} {
		start := b.steps[len(b.steps)-record.Points+point].Start
		labels = append(labels, tick{float64(point) / (record.Points - 1), start.UTC().Format(layout)})
	}
	return labels
}
