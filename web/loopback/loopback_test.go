package loopback

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestIsLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1": true, "127.8.0.1": true, "::1": true, "localhost": true, "LOCALHOST": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "localhost.test": false, "127.0.0.1.test": false,
	} {
		if got := isLoopback(host); got != want {
			t.Errorf("isLoopback(%q) = %v", host, got)
		}
	}
}

func TestGuard(t *testing.T) {
	guard := Guard(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:8080", "", http.StatusOK},
		{"localhost", "http://localhost", http.StatusOK},
		{"[::1]:8080", "http://[::1]:8080", http.StatusOK},
		{"other.test:8080", "", http.StatusForbidden},
		{"other.test:8080", "http://other.test:8080", http.StatusForbidden},
		{"localhost:8080", "http://other.test", http.StatusForbidden},
		{"localhost:8080", "http://localhost:3000", http.StatusForbidden},
		{"localhost:8080", "null", http.StatusForbidden},
	} {
		r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.Host = c.host
		r.Header.Set("Origin", c.origin)
		if guard.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("Host %q and Origin %q got %d, want %d", c.host, c.origin, w.Code, c.want)
		}
	}
}
