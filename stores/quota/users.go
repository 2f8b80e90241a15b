package quota

import (
	"slices"
	"sort"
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
	u.Peaks = u.Peaks[u.firstPeak(now, max(period, Window)):]
	return u.highest(now, period)
}

// Recent returns the most concurrent users in the last Window. Rates go by it:
// a window that holds the requests of users who have just left must hold their
// allowance too, or the saves of a closing server would be refused.
func (u *Users) Recent(now wire.Time) int { return u.highest(now, Window) }

func (u *Users) highest(now wire.Time, period time.Duration) int {
	if i := u.firstPeak(now, period); i < len(u.Peaks) {
		return u.Peaks[i].Users
	}
	return u.Concurrent
}

func (u *Users) firstPeak(now wire.Time, period time.Duration) int {
	return sort.Search(len(u.Peaks), func(i int) bool { return u.Peaks[i].Ended.Add(period) > now })
}

// Clone returns a copy that shares nothing with u.
func (u *Users) Clone() Users { return Users{u.Concurrent, u.Lifetime, slices.Clone(u.Peaks)} }
