package quota

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

type name string

func (n name) String() string { return string(n) }
func (n name) Hash() uint64   { return uint64(len(n)) } // names of one length collide

func TestMeterAgreesWithASumOverTheLastMinute(t *testing.T) {
	type spent struct {
		at      wire.Time
		subject name
		amount  int
	}
	const limit = 20
	var (
		m       Meter[name]
		history []spent
		now     wire.Time
		refused int
	)
	m.Init("Test", "units", new(Receipt))
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		now = now.Add(time.Duration(random.IntN(4)*random.IntN(4)) * time.Second)
		next := spent{now, []name{"a", "b", "cc"}[random.IntN(3)], random.IntN(8)}
		used := map[name]int{}
		for _, s := range history {
			if now.Sub(s.at) < time.Minute {
				used[s.subject] += s.amount
			}
		}
		use := m.Report(now, limit)
		if most := max(used["a"], used["b"], used["cc"]); use.Used != most || used[name(use.Subject)] != most || use.Refused != refused {
			t.Fatalf("reported %+v for %v with %d refused", use, used, refused)
		}
		allowed := m.Allows(now, next.subject, next.amount, limit)
		if allowed != (used[next.subject]+next.amount <= limit) {
			t.Fatalf("%+v after %v: allowed is %v", next, used, allowed)
		}
		if !allowed {
			refused++
			continue
		}
		m.Spend(now, next.subject, next.amount, limit)
		history = append(history, next)
	}
	if m.forget(now.Add(Window)); refused == 0 || m.accounts.Len() != 0 || len(m.log) != 0 {
		t.Errorf("%d refused; a minute later %d accounts and %d entries are left", refused, m.accounts.Len(), len(m.log))
	}
}

func TestHighestAgreesWithTheWholeHistory(t *testing.T) {
	var (
		u       Users
		history []Peak
		now     wire.Time
	)
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		now = now.Add(time.Duration(random.IntN(3)) * wire.Day)
		if random.IntN(2) == 0 {
			history = append(history, Peak{u.Concurrent, now})
			u.Set(now, random.IntN(50))
		}
		want := u.Concurrent
		for _, past := range history {
			if now.Sub(past.Ended) < 8*wire.Day {
				want = max(want, past.Users)
			}
		}
		if got := u.Highest(now, 8*wire.Day); got != want {
			t.Fatalf("highest is %d, want %d: %+v", got, want, u)
		}
	}
}
