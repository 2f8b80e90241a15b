package panel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/sandstore/sandstore/stores/wire"
	"github.com/sandstore/sandstore/web/playground/internal/panel/record"
)

const (
	// maxLines is how many colours panel.css has for lines.
	maxLines = 8
	// A limit this many times the use would flatten it, and stands only in the legend.
	distantLimit = 25
)

// chart is lines over a range of time.
type chart struct {
	title, unit string
	lines       []line
	limit       *line
	choosesAPI  bool
}

type line struct {
	name   string
	points [record.Points]float64
	total  int
}

// tick is a label on an axis, which runs from 0 to 1.
type tick struct {
	at    float64
	label string
}

// newChart keeps the busiest lines, in their order, and adds up the others.
func newChart(title string, lines []line, limit *line) *chart {
	other := line{name: "Other"}
	for len(lines) > maxLines || other.total > 0 && len(lines) == maxLines {
		least := slices.MinFunc(lines, func(a, b line) int { return a.total - b.total })
		for i, amount := range least.points {
			other.points[i] += amount
		}
		other.total += least.total
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.name == least.name })
	}
	if other.peak() > 0 && len(lines) < maxLines {
		lines = append(lines, other)
	}
	return &chart{title: title, unit: "requests a minute", lines: lines, limit: limit}
}

func (l *line) peak() float64 { return slices.Max(l.points[:]) }

func (l *line) last() float64 { return l.points[record.Points-1] }

func (c *chart) peak() (peak float64) {
	for i := range c.lines {
		peak = max(peak, c.lines[i].peak())
	}
	return peak
}

func (c *chart) drawsLimit() bool {
	return c.limit != nil && c.limit.peak() > 0 && (c.peak() == 0 || c.limit.peak() <= distantLimit*c.peak())
}

// top returns the end of the vertical axis: a round amount whose half is round too.
func (c *chart) top() float64 {
	most := c.peak()
	if c.drawsLimit() {
		most = max(most, c.limit.peak())
	}
	if most == 0 || most >= 1 {
		most = max(most, 2)
	}
	unit := 1.0
	for c.unit == "bytes" && most >= unit*wire.KB {
		unit *= wire.KB
	}
	unit *= math.Pow(10, math.Floor(math.Log10(most/unit)))
	return unit * 2 * math.Ceil(most/unit/2)
}

func (c *chart) amount(n float64) string {
	switch {
	case c.unit == "bytes":
		return size(int(n))
	case n < 10:
		return strconv.FormatFloat(n, 'g', 2, 64)
	case n >= 100_000:
		return humanize.SIWithDigits(n, 1, "")
	}
	return grouped(int(math.Round(n)))
}

func (c *chart) amounts() []tick {
	top := c.top()
	return []tick{{0, c.amount(top)}, {0.5, c.amount(top / 2)}, {1, c.amount(0)}}
}

// summary is what the legend says of a line.
func (c *chart) summary(l *line) string {
	if c.unit == "bytes" {
		return "peak " + c.amount(l.peak())
	}
	return dotted(grouped(l.total)+" in all", "peak "+c.amount(l.peak()))
}

// path draws a line in a box that is a unit wide for each step, and 1000 high.
func (c *chart) path(l *line) string {
	var d strings.Builder
	top := c.top()
	for i, amount := range l.points {
		if l == c.limit && amount == 0 {
			continue // it was not measured yet
		}
		y := 1000 - int(1000*amount/top)
		if d.Len() == 0 {
			fmt.Fprintf(&d, "M%d %d", max(i-1, 0), y)
		}
		fmt.Fprintf(&d, "L%d %d", i, y)
	}
	return d.String()
}

// colour picks one for a line. Success always has the first, which is green.
func (c *chart) colour(index int) string {
	if good := slices.IndexFunc(c.lines, func(l line) bool { return l.name == wire.Success.String() }); index == good {
		index = 0
	} else if good < 0 || index < good {
		index = (index + 1) % maxLines
	}
	return strconv.Itoa(index)
}

// anchor keeps the label at either end of an axis inside it.
func anchor(t tick) string {
	switch {
	case t.at < 0.05:
		return "start"
	case t.at > 0.95:
		return "end"
	}
	return "middle"
}
