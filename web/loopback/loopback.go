// Package loopback keeps a web server to the people at this machine.
//
// [Listen] shuts out other machines. [Guard] shuts out other sites, whose pages
// a browser on this machine may be showing.
package loopback

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Listen listens on a TCP address, whose host must be localhost or a loopback IP.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: expected HOST:PORT, such as 127.0.0.1:8080", address)
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("cannot listen on %q: there is no login, so only a loopback address is allowed, such as 127.0.0.1:%s", address, port)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // whatever the resolver would say
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// Guard refuses a request whose Host is not a loopback name, which defeats DNS
// rebinding, and one whose Origin is not that same host and port.
func Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "Sandstore answers only to localhost and loopback addresses.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "Sandstore does not answer pages from other origins.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
