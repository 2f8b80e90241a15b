// Package quota measures use against limits.
//
// A [Meter] is an exact sliding window of one minute, kept for each of many
// subjects, such as keys. A [Gauge] remembers how near a limit anything came,
// and both describe themselves as a [Use]. [Users] is the audience that most
// limits grow with, and a [Bill] sells what lies above them.
package quota

import (
	"fmt"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// The names of the quotas. The experience's eight data store rates are named by
// their wire.Budget.
const (
	KeyRead       = "KeyRead"
	KeyWrite      = "KeyWrite"
	StoreRequests = "StoreRequests"
	Storage       = "Storage"

	MemorySize     = "MemorySize"
	MemoryUnits    = "MemoryUnits"
	StructureItems = "StructureItems"
	StructureSize  = "StructureSize"
	StructureUnits = "StructureUnits"
	PartitionUnits = "PartitionUnits"
	HashKeyRead    = "HashKeyRead"
	HashKeyWrite   = "HashKeyWrite"
)

// Level is an amount beside its limit.
type Level struct {
	Used, Limit int
	// Subject is the key, partition or structure with the highest use, where the
	// limit applies to each of them alone.
	Subject string
}

// Share returns the used part of the limit, where 1 is all of it.
func (l Level) Share() float64 { return float64(l.Used) / float64(max(l.Limit, 1)) }

// Use is the state of one quota.
type Use struct {
	Name string // such as "StandardRead" or "MemorySize"
	Unit string // such as "requests a minute" or "bytes"
	Test bool   // a quota of the memory stores' TEST scope
	Level
	// Peak is the greatest share that was asked for. It includes a request that
	// was refused, so it can exceed its limit.
	Peak    Level
	PeakAt  wire.Time
	Refused int // requests that this quota turned away
}

// Experience is the subject of a limit that all requests share.
type Experience struct{}

func (Experience) String() string { return "" }

// Hash is that of the only subject.
func (Experience) Hash() uint64 { return 0 }

// Subject is what a limit applies to.
type Subject interface {
	comparable
	fmt.Stringer
	Hash() uint64
}

// Charge is a quota's level just after a request counted against it. If the
// quota refused the request, Used is what it would have come to.
type Charge struct {
	Name        string
	Used, Limit int
	// Wait, if a rate refused the request, is the time until it next frees anything.
	Wait time.Duration
}

// Receipt collects the charges of a request.
type Receipt []Charge

// Gauge remembers a quota's peak and its refusals.
type Gauge[S Subject] struct {
	name, unit string
	receipt    *Receipt

	peak    Level
	subject S
	at      wire.Time
	refused int
}

// Init names the quota, and says where its charges go. It comes before any use.
func (g *Gauge[S]) Init(name, unit string, receipt *Receipt) {
	g.name, g.unit, g.receipt = name, unit, receipt
}

// Observe notes that a request has brought subject's use to that much.
func (g *Gauge[S]) Observe(now wire.Time, subject S, used, limit int) {
	*g.receipt = append(*g.receipt, Charge{Name: g.name, Used: used, Limit: limit})
	if level := (Level{Used: used, Limit: limit}); level.Share() > g.peak.Share() {
		g.peak, g.subject, g.at = level, subject, now
	}
}

// Allows reports whether subject may use that much, and notes a refusal if not.
func (g *Gauge[S]) Allows(now wire.Time, subject S, used, limit int) bool {
	if used <= limit {
		return true
	}
	g.refused++
	g.Observe(now, subject, used, limit)
	return false
}

// Report describes the quota, given its present level. That level may be the
// peak although no request made it: data was loaded, or the limit has shrunk.
func (g *Gauge[S]) Report(now wire.Time, level Level) Use {
	if level.Share() > g.peak.Share() {
		g.peak, g.at = level, now
	}
	return g.describe(level)
}

func (g *Gauge[S]) describe(level Level) Use {
	if g.peak.Used == 0 {
		g.peak.Limit = level.Limit
	} else if g.peak.Subject == "" {
		g.peak.Subject = g.subject.String()
	}
	return Use{Name: g.name, Unit: g.unit, Level: level, Peak: g.peak, PeakAt: g.at, Refused: g.refused}
}
