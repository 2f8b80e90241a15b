package gate

import (
	"errors"
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	freeGuesses = 10
	// GuessEvery is how often an address may guess once it has had its free guesses.
	GuessEvery = 6 * time.Second
	// Beyond maxGuessers addresses, the others share one allowance.
	maxGuessers = 1024
)

// The errors of a guess.
var (
	ErrWrong   = errors.New("the secret is wrong")
	ErrTooMany = errors.New("too many wrong guesses have come from this address")
)

// Guesses limits the wrong guesses of each address. Right ones cost nothing, so a
// class behind one address can join at once. The zero value is ready, and it is
// safe for concurrent use.
type Guesses struct {
	mu        sync.Mutex
	allowance map[netip.Addr]*rate.Limiter
}

// Try asks whether a request's guess is right, unless its sender has used up
// their allowance. The error is ErrWrong or ErrTooMany.
func (g *Guesses) Try(r *http.Request, right func() bool) error {
	sender, _ := netip.ParseAddrPort(r.RemoteAddr) // never a header, which the sender could choose
	return g.try(sender.Addr().Unmap(), time.Now(), right)
}

func (g *Guesses) try(sender netip.Addr, now time.Time, right func() bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.allowance[sender] == nil && len(g.allowance) >= maxGuessers {
		maps.DeleteFunc(g.allowance, func(_ netip.Addr, l *rate.Limiter) bool { return l.TokensAt(now) >= freeGuesses })
		if len(g.allowance) >= maxGuessers {
			sender = netip.Addr{}
		}
	}
	left := g.allowance[sender]
	switch {
	case left != nil && left.TokensAt(now) < 1:
		return ErrTooMany
	case right():
		return nil
	case left == nil:
		if g.allowance == nil {
			g.allowance = map[netip.Addr]*rate.Limiter{}
		}
		left = rate.NewLimiter(rate.Every(GuessEvery), freeGuesses)
		g.allowance[sender] = left
	}
	left.AllowN(now, 1)
	return ErrWrong
}
