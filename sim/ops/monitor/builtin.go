package monitor

import (
	"fmt"
	"strings"
	"time"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

// The shares above which an alarm holds. Roblox documents all but storageShare.
const (
	memoryShare    = 0.7
	failureShare   = 0.2
	throttledShare = 0.1
	budgetShare    = 0.8
	storageShare   = 0.8
)

func builtIn() []alarm {
	return []alarm{
		{id: "memory-usage", severity: Warning, test: memoryHigh},
		{id: "memory-quota", severity: Critical, test: memoryExceeded},
		{id: "memory-failures", severity: Critical, test: func(v *view) string {
			hour := v.pastHour()
			return tooMany(hour, hour.failures, failureShare, "failed")
		}},
		{id: "memory-throttled", severity: Critical, test: func(v *view) string {
			hour := v.pastHour()
			return tooMany(hour, hour.throttled, throttledShare, "were throttled")
		}},
		{id: "storage-usage", severity: Warning, test: func(v *view) string { return storageAbove(v, storageShare) }},
		{id: "storage-limit", severity: Critical, test: func(v *view) string { return storageAbove(v, 1) }},
		{id: "budget-usage", severity: Warning, test: func(v *view) string { return budgetsReached(v, budgetShare) }},
		{id: "budget-spent", severity: Critical, test: func(v *view) string { return budgetsReached(v, 1) }},
	}
}

// memoryMinute is the memory stores' part of a minute that has ended.
type memoryMinute struct {
	end wire.Time
	counts
}

func (v *view) pastHour() counts {
	sum := v.minute.services[memoryStores]
	for i := range v.hour {
		if past := &v.hour[i]; past.requests > 0 && v.end.Sub(past.end) < time.Hour {
			sum = sum.plus(past.counts)
		}
	}
	return sum
}

func tooMany(hour counts, part int, share float64, what string) string {
	if hour.share(part) <= share {
		return ""
	}
	return fmt.Sprintf("%d of the past hour's %d memory store requests %s, which is over %.0f%%", part, hour.requests, what, 100*share)
}

func (m *Monitor) noteMemory(now wire.Time, level quota.Level) {
	if level.Share() > memoryShare {
		m.memory, m.nearly = level, now
	}
	if level.Used > level.Limit {
		m.exceeded = now
	}
}

func (v *view) withinHour(t wire.Time) bool { return t != 0 && v.now.Sub(t) <= time.Hour }

func memoryHigh(v *view) string {
	if !v.withinHour(v.nearly) {
		return ""
	}
	if v.now.Sub(v.nearly) > time.Hour/2 { // nothing has been written lately, but the items may be there still
		v.noteMemory(v.now, v.level(quota.MemorySize))
	}
	return fmt.Sprintf("memory stores used over %.0f%% of their quota of %d bytes in the past hour", 100*memoryShare, v.memory.Limit)
}

func memoryExceeded(v *view) string {
	if !v.withinHour(v.exceeded) {
		return ""
	}
	return fmt.Sprintf("memory stores needed more than their quota of %d bytes in the past hour", v.memory.Limit)
}

func storageAbove(v *view, share float64) string {
	// What is held is no less than what counts, and is known without compressing.
	limits := v.universe.Limits()
	if limits.Off || float64(v.universe.Held()) <= share*float64(limits.DataStore.Storage.For(0)) {
		return ""
	}
	level := v.level(quota.Storage)
	if level.Share() <= share {
		return ""
	}
	return fmt.Sprintf("data stores hold %d bytes, which is %.0f%% of their limit of %d", level.Used, 100*level.Share(), level.Limit)
}

func budgetsReached(v *view, share float64) string {
	if v.universe.Limits().Extended == (wire.ExtendedLimits{}) {
		return ""
	}
	var reached []string
	for _, cost := range v.bill() {
		if cost.Resource == quota.Storage {
			cost.Spent = cost.Estimate
		}
		if cost.Budget > 0 && cost.Spent >= share*cost.Budget {
			reached = append(reached, fmt.Sprintf("%s ($%g)", cost.Resource, cost.Budget))
		}
	}
	if reached == nil {
		return ""
	}
	return fmt.Sprintf("Extended Services have used %.0f%% of the monthly budget for %s", 100*share, strings.Join(reached, ", "))
}
