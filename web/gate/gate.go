// Package gate decides who may speak to a web server at all.
//
// [Listen] opens the port, and [Addresses] says where others find it. [Guard]
// shuts out other sites, whose pages a visitor's browser may be showing, and
// [Guesses] slows down whoever tries one secret after another.
package gate

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Reach says by which names a server is known. The zero Reach is loopback alone.
type Reach struct {
	// Network says that other machines can connect, by any IP address or by Names.
	Network bool
	Names   []string
}

// ReachOf returns the Reach of a server that listens on a TCP address.
func ReachOf(address string) (Reach, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return Reach{}, fmt.Errorf("cannot listen on %q: expected HOST:PORT, such as 127.0.0.1:8080", address)
	}
	if isLoopback(host) {
		return Reach{}, nil
	}
	names := []string{host}
	if machine, err := os.Hostname(); err == nil {
		names = append(names, machine, machine+".local")
	}
	return Reach{Network: true, Names: names}, nil
}

// Listen listens on a TCP address.
func Listen(address string) (net.Listener, error) {
	if host, port, _ := net.SplitHostPort(address); strings.EqualFold(host, "localhost") {
		address = net.JoinHostPort("127.0.0.1", port) // whatever the resolver would say
	}
	return net.Listen("tcp", address)
}

// Addresses returns the HOST:PORT pairs at which browsers find a listener. For one
// on all interfaces, they are those that another machine can use, if there are any.
func Addresses(listener net.Addr) []string {
	var own []net.Addr
	interfaces, _ := net.Interfaces() // without them, there is still loopback
	for _, i := range interfaces {
		if addresses, err := i.Addrs(); err == nil && i.Flags&net.FlagRunning != 0 {
			own = append(own, addresses...)
		}
	}
	return usable(listener.(*net.TCPAddr), own)
}

func usable(listener *net.TCPAddr, own []net.Addr) []string {
	if !listener.IP.IsUnspecified() {
		return []string{listener.String()}
	}
	var v4, v6 []string
	port := strconv.Itoa(listener.Port)
	for _, address := range own {
		switch network, ok := address.(*net.IPNet); {
		case !ok:
		case network.IP.To4() != nil && !network.IP.IsLoopback(): // link-local too, as on a switch without a router
			v4 = append(v4, net.JoinHostPort(network.IP.String(), port))
		case network.IP.IsGlobalUnicast():
			v6 = append(v6, net.JoinHostPort(network.IP.String(), port))
		}
	}
	switch {
	case len(v4) > 0: // they are easier to type
		return v4
	case len(v6) > 0:
		return v6
	}
	return []string{net.JoinHostPort("127.0.0.1", port)}
}

// Guard refuses a request whose Host is not one of the server's names, which
// defeats DNS rebinding, and one whose Origin is not that same host and port.
func Guard(reach Reach, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case !reach.answersTo((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "Sandstore does not answer to that name. Use the address that it printed.", http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host):
			http.Error(w, "Sandstore does not answer pages from other origins.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo takes any IP address on a network, since only a name can be rebound.
func (r Reach) answersTo(host string) bool {
	if !r.Network || isLoopback(host) {
		return isLoopback(host)
	}
	_, err := netip.ParseAddr(host)
	return err == nil || slices.ContainsFunc(r.Names, func(name string) bool { return strings.EqualFold(name, host) })
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}
