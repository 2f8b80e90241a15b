package gate

import (
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"testing"
	"time"
)

func TestReachOf(t *testing.T) {
	for address, network := range map[string]bool{
		"127.0.0.1:1": false, "127.8.0.1:1": false, "[::1]:1": false, "localhost:1": false, "LOCALHOST:1": false,
		":1": true, "0.0.0.0:1": true, "[::]:1": true, "192.0.2.1:1": true, "localhost.test:1": true, "127.0.0.1.test:1": true,
	} {
		if got, err := ReachOf(address); err != nil || got.Network != network {
			t.Errorf("ReachOf(%q) = %v, %v", address, got, err)
		}
	}
	if _, err := ReachOf("8080"); err == nil {
		t.Error("a bare port was taken")
	}
}

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		host, origin      string
		loopback, network bool // whether it passes
	}{
		{"127.0.0.1:8080", "", true, true},
		{"localhost", "http://localhost", true, true},
		{"[::1]:8080", "http://[::1]:8080", true, true},
		{"192.0.2.1:8080", "http://192.0.2.1:8080", false, true},
		{"Laptop.local:8080", "", false, true},
		{"192.0.2.1:8080", "http://192.0.2.2:8080", false, false},
		{"laptop.local.test:8080", "", false, false},
		{"other.test:8080", "http://other.test:8080", false, false},
		{"localhost:8080", "http://other.test", false, false},
		{"localhost:8080", "http://localhost:3000", false, false},
		{"localhost:8080", "null", false, false},
	} {
		for network, want := range map[bool]bool{false: c.loopback, true: c.network} {
			r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
			r.Host = c.host
			r.Header.Set("Origin", c.origin)
			Guard(Reach{network, []string{"laptop.local"}}, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
			if (w.Code == http.StatusOK) != want {
				t.Errorf("with network %v, Host %q and Origin %q got %d", network, c.host, c.origin, w.Code)
			}
		}
	}
}

func TestUsableAddresses(t *testing.T) {
	for _, c := range []struct {
		listener  string
		own, want []string
	}{
		{"192.0.2.1", []string{"192.0.2.1", "198.51.100.7"}, []string{"192.0.2.1:80"}},
		{"::", []string{"127.0.0.1", "::1", "2001:db8::1", "192.0.2.1", "198.51.100.7"}, []string{"192.0.2.1:80", "198.51.100.7:80"}},
		{"::", []string{"127.0.0.1", "fe80::1", "2001:db8::1"}, []string{"[2001:db8::1]:80"}},
		{"0.0.0.0", []string{"127.0.0.1"}, []string{"127.0.0.1:80"}},
	} {
		var own []net.Addr
		for _, ip := range c.own {
			own = append(own, &net.IPNet{IP: net.ParseIP(ip)})
		}
		if got := usable(&net.TCPAddr{IP: net.ParseIP(c.listener), Port: 80}, own); !slices.Equal(got, c.want) {
			t.Errorf("%v gave %v", c, got)
		}
	}
}

func TestGuesses(t *testing.T) {
	var g Guesses
	now, guesser, other := time.Now(), netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	expect := func(sender netip.Addr, right bool, want error) {
		t.Helper()
		if err := g.try(sender, now, func() bool { return right }); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
	for range freeGuesses {
		expect(guesser, true, nil)
		expect(guesser, false, ErrWrong)
	}
	expect(guesser, true, ErrTooMany)
	expect(other, true, nil)
	now = now.Add(GuessEvery + time.Millisecond)
	expect(guesser, false, ErrWrong)
	expect(guesser, false, ErrTooMany)

	many := netip.MustParseAddr("2001:db8::")
	for range maxGuessers - 1 + freeGuesses {
		many = many.Next()
		expect(many, false, ErrWrong)
	}
	expect(many.Next(), false, ErrTooMany)
	now = now.Add(time.Hour)
	if expect(many.Next(), false, ErrWrong); len(g.allowance) != 1 {
		t.Errorf("%d addresses are remembered", len(g.allowance))
	}
}
