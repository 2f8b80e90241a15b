package quota

import (
	"slices"
	"time"

	"github.com/sandstore/sandstore/stores/wire"
)

// Users is the audience of an experience.
type Users struct {
	Concurrent int
	Lifetime   int
	// Peaks holds the counts above Concurrent that no later count has reached:
	// the oldest is the highest.
	Peaks []Peak
}

// Peak is a count of concurrent users that has since fallen.
type Peak struct {
	Users int
	Ended wire.Time
}

// Set changes the number of concurrent users.
func (u *Users) Set(now wire.Time, concurrent int) {
	end := len(u.Peaks)
	if concurrent < u.Concurrent && (end == 0 || u.Peaks[end-1].Ended != now) {
		u.Peaks = append(u.Peaks, Peak{u.Concurrent, now})
	}
	for end = len(u.Peaks); end > 0 && u.Peaks[end-1].Users <= concurrent; {
		end--
	}
	u.Peaks, u.Concurrent = u.Peaks[:end], concurrent
}

// Highest returns the most concurrent users in the period that ends now, and
// forgets the peaks before it.
func (u *Users) Highest(now wire.Time, period time.Duration) int {
	for len(u.Peaks) > 0 && u.Peaks[0].Ended.Add(period) <= now {
		u.Peaks = u.Peaks[1:]
	}
	if len(u.Peaks) > 0 {
		return u.Peaks[0].Users
	}
	return u.Concurrent
}

// Clone returns a copy that shares nothing with u.
func (u *Users) Clone() Users { return Users{u.Concurrent, u.Lifetime, slices.Clone(u.Peaks)} }
