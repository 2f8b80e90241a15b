package stores_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores/quota"
	"github.com/sandstore/sandstore/stores/wire"
)

func TestEachExperienceRateHolds(t *testing.T) {
	page := wire.Query{Count: 1}
	for _, c := range []struct {
		status  wire.Code
		allowed int // with 10 users
		req     wire.Request
	}{
		{wire.StandardReadExperienceThrottled, 700, get(wire.Standard, "k")},
		{wire.StandardWriteExperienceThrottled, 500, set(wire.Standard, "k", "1")},
		{wire.StandardWriteExperienceThrottled, 500, request(wire.Standard, wire.OpIncrement, "k")},
		{wire.StandardListExperienceThrottled, 320, request(wire.Standard, wire.OpListStores, "")},
		{wire.StandardListExperienceThrottled, 320, request(wire.Standard, wire.OpListVersions, "k")},
		{wire.StandardRemoveExperienceThrottled, 700, request(wire.Standard, wire.OpRemove, "k")},
		{wire.StandardRemoveExperienceThrottled, 700, request(wire.Standard, wire.OpDeleteStore, "")},
		{wire.OrderedReadExperienceThrottled, 700, get(wire.Ordered, "k")},
		{wire.OrderedReadExperienceThrottled, 233, query(wire.Ordered, wire.OpBatchGet, "", wire.Query{Keys: []string{"a", "b", "a"}})},
		{wire.OrderedWriteExperienceThrottled, 500, set(wire.Ordered, "k", "1")},
		{wire.OrderedListExperienceThrottled, 320, query(wire.Ordered, wire.OpList, "", page)},
		{wire.OrderedRemoveExperienceThrottled, 700, request(wire.Ordered, wire.OpRemove, "k")},
	} {
		t.Run(fmt.Sprint(c.req.Kind, " ", c.req.Op), func(t *testing.T) {
			w := newWorld(t)
			w.SetUsers(w.now, 10, 10)
			w.repeat(c.allowed, c.req)
			w.wait(time.Minute - 1)
			w.expect(c.status, c.req)
			w.do(with(c.req, func(r *wire.Request) { r.Access = wire.Free }))
			w.wait(1)
			w.repeat(c.allowed, c.req)

			newWorld(t, limitsOff).repeat(2*c.allowed, c.req)
		})
	}
}

func TestUsersWhoLeaveKeepTheirAllowanceForAMinute(t *testing.T) {
	for kind, name := range map[wire.Kind]string{wire.Standard: "StandardWrite", wire.HashMap: quota.MemoryUnits} {
		w := newWorld(t)
		empty := w.use(name).Limit
		w.SetUsers(w.now, 100, 100)
		full := w.use(name).Limit
		w.SetUsers(w.now, 0, 100)
		w.wait(time.Minute - 1)
		w.repeat(2000, set(kind, "k", "1"))
		w.wait(1)
		use := w.use(name)
		w.equal([]quota.Level{use.Level, use.Peak}, []quota.Level{{Used: 2000, Limit: empty}, {Used: 2000, Limit: full}})
	}
}

func TestAKeyTakesFourMegabytesAMinute(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.Standard, "k", text(4*wire.MB-3*wire.KB)))
	w.wait(time.Second)
	w.do(set(wire.Standard, "k", text(800)))
	w.do(set(wire.Standard, "k", text(1229)))
	w.equal(w.Charges(), []quota.Charge{{Name: quota.KeyWrite, Used: 4096, Limit: 4096}, {Name: "StandardWrite", Used: 3, Limit: 300}})
	w.expect(wire.KeyThrottled, set(wire.Standard, "k", "1"))
	w.expect(wire.KeyThrottled, with(request(wire.Standard, wire.OpRemove, "global/k"), func(r *wire.Request) { r.Scope = "" }))
	w.do(set(wire.Standard, "other", "1"))
	w.equal(w.do(get(wire.Standard, "k")).Value, text(1229))

	const hot = `key "k" of data store "S"`
	w.equal(w.use(quota.KeyWrite), quota.Use{
		Name: quota.KeyWrite, Unit: "KB a minute", Level: quota.Level{Used: 4096, Limit: 4096, Subject: hot},
		Peak: quota.Level{Used: 4097, Limit: 4096, Subject: hot}, PeakAt: w.now, Refused: 2,
	})
	w.equal(w.use("StandardWrite").Used, 4)
	w.wait(59 * time.Second)
	w.do(set(wire.Standard, "k", "1"))
}

func TestAKeyGivesTwentyFiveMegabytesAMinute(t *testing.T) {
	w := newWorld(t)
	w.do(set(wire.Standard, "k", text(wire.MB)))
	w.repeat(25, get(wire.Standard, "k"))
	w.equal(w.expect(wire.KeyThrottled, get(wire.Standard, "k")).Value, "")
	w.expect(wire.KeyThrottled, request(wire.Standard, wire.OpListVersions, "k"))
	w.wait(time.Minute)
	w.do(get(wire.Standard, "k"))
}

func TestOrderedKeysHaveThroughputLimitsToo(t *testing.T) {
	w := newWorld(t)
	w.SetUsers(w.now, 1000, 1000)
	w.repeat(4096, set(wire.Ordered, "k", "1"))
	w.expect(wire.KeyThrottled, set(wire.Ordered, "k", "1"))
	w.do(set(wire.Standard, "k", "1"))
}

func TestAStoreCanBeGivenARate(t *testing.T) {
	w := newWorld(t, func(l *wire.Limits) { l.DataStore.StoreRequests = 2 })
	w.do(get(wire.Standard, "a"))
	w.do(set(wire.Standard, "b", "1"))
	w.expect(wire.DatastoreThrottled, get(wire.Standard, "c"))
	w.do(with(get(wire.Standard, "c"), func(r *wire.Request) { r.Name = "Other" }))
	w.equal(w.use(quota.StoreRequests).Subject, `data store "S"`)
}

func TestRefusedRequestsCostNothing(t *testing.T) {
	w := newWorld(t)
	denied := func(r *wire.Request) { r.Access = wire.Denied }
	w.expect(wire.StudioWriteNotAllowed, with(set(wire.Standard, "k", "1"), denied))
	w.expect(wire.AccessDenied, with(set(wire.HashMap, "k", "1"), denied))
	w.expect(wire.KeyNameEmpty, set(wire.Standard, "", "1"))
	w.expect(wire.ItemValueSizeTooLarge, set(wire.HashMap, "k", text(32*wire.KB+1)))
	for _, use := range w.Usage(w.now) {
		w.equal([]any{use.Name, use.Peak.Used}, []any{use.Name, 0})
	}
}

func TestLimitsOffStillValidates(t *testing.T) {
	w := newWorld(t, limitsOff)
	w.repeat(3, set(wire.Standard, "k", text(4*wire.MB)))
	w.expect(wire.ValueTooLarge, set(wire.Standard, "k", text(4*wire.MB+1)))
	w.repeat(2000, set(wire.Queue, "", text(32*wire.KB)))
	w.expect(wire.ItemValueSizeTooLarge, set(wire.Queue, "", text(32*wire.KB+1)))
}
