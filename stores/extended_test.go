package stores_test

import (
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

func (w *world) near(got, want float64) {
	w.Helper()
	if math.Abs(got-want) > want/1e6 {
		w.Fatalf("got %g, want %g", got, want)
	}
}

func TestRequestsAboveTheQuotaAreBoughtUntilTheBudgetIsSpent(t *testing.T) {
	const price, writes = 0.80 / 1e6, quota.Resource(wire.StandardWrite)
	w := newWorld(t, func(l *wire.Limits) { l.Extended.StandardWrite = 99.5 * price })
	write := set(wire.Standard, "k", "1")
	w.repeat(300, write)
	w.equal(w.Costs(w.now)[writes].Spent, 0.0)
	w.wait(30 * time.Second)
	w.repeat(60, write)
	w.wait(30 * time.Second)
	w.repeat(300, write) // what was bought does not use up the default quota
	w.near(w.Costs(w.now)[writes].Spent, 60*price)
	w.repeat(40, write)
	w.expect(wire.StandardWriteExperienceThrottled, write)
	w.equal(w.Costs(w.now)[writes].Throttled, true)

	w.repeat(300, get(wire.Standard, "k"))
	w.expect(wire.StandardReadExperienceThrottled, get(wire.Standard, "k"))

	w.SetBudget(w.now, writes, 50)
	w.SetLimits(wire.DefaultLimits())
	w.do(write)
	w.near(w.Costs(w.now)[writes].Estimate, 101*price*(31*24*60))
	w.wait(31 * wire.Day)
	w.equal(w.Costs(w.now)[writes].Spent, 0.0)
}

func TestMemoryAboveTheQuotaIsRentedWhileItLives(t *testing.T) {
	w := newWorld(t, func(l *wire.Limits) { l.Extended.MemorySize = 1 })
	item := with(set(wire.Queue, "", text(32*wire.KB)), func(r *wire.Request) { r.Expiration = 7200 })
	w.repeat(6, item)
	w.wait(10 * wire.Day)
	w.near(w.Costs(w.now)[quota.MemoryStorage].Spent, 128.0*wire.KB/quota.GB*2*0.10)

	inTest := with(item, func(r *wire.Request) { r.Test = true })
	w.repeat(2, inTest)
	w.expect(wire.TotalMemoryOverLimit, inTest)
	w.SetBudget(w.now, quota.MemoryStorage, 1e-6)
	w.repeat(2, item)
	w.expect(wire.TotalMemoryOverLimit, item)
}

func TestStorageAboveItsLimitHasAnEstimate(t *testing.T) {
	w := newWorld(t, func(l *wire.Limits) { l.DataStore.Storage = wire.Space{BaseKB: 1} })
	for i := range 64 {
		w.do(set(wire.Standard, strconv.Itoa(i), text(32)))
	}
	w.near(w.Costs(w.now)[quota.DataStorage].Estimate, 1.0*wire.KB/quota.GB*0.12)
}
