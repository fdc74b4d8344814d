// Package handoff lets a phone on the local network download one file, for a short time.
package handoff

import (
	"cmp"
	"crypto/rand"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"rsc.io/qr"

	"kebiao/internal/httpguard"
)

// An Offer is a server that has one calendar at a secret address, and nothing else.
type Offer struct {
	URL string
	// QR is a PNG of the address.
	QR     []byte
	server *http.Server
	expiry *time.Timer
}

// Open offers a calendar on a free port of the address, until its lifetime is over or it is closed.
func Open(address netip.Addr, name string, calendar []byte, lifetime time.Duration) (*Offer, error) {
	secret := rand.Text()
	guard, err := httpguard.New(netip.AddrPortFrom(address, 0).String(), secret)
	if err != nil {
		return nil, err
	}
	listener, err := guard.Listen()
	if err != nil {
		return nil, err
	}
	path := "/" + secret + ".ics"
	o := &Offer{URL: "http://" + listener.Addr().String() + path}
	code, err := qr.Encode(o.URL, qr.M)
	if err != nil {
		listener.Close()
		return nil, err
	}
	o.QR = code.PNG()
	o.server = httpguard.NewServer(guard.Screen(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead || !httpguard.Matches(r.URL.Path, path) {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": name}))
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(calendar)
	}), 0))
	go func() { _ = o.server.Serve(listener) }()
	o.expiry = time.AfterFunc(lifetime, func() { o.server.Close() })
	return o, nil
}

// Close ends the offer. It does nothing to a nil one.
func (o *Offer) Close() {
	if o != nil {
		o.expiry.Stop()
		o.server.Close()
	}
}

// A Network is one of this computer's connections.
type Network struct {
	Name    string
	Address netip.Addr
}

// Networks lists the private networks that this computer is on, first those that a phone is likely to share.
func Networks() (found []Network) {
	adapters, _ := net.Interfaces()
	for _, adapter := range adapters {
		if adapter.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := adapter.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				found = append(found, Network{adapter.Name, prefix.Addr()})
			}
		}
	}
	return ranked(found)
}

func ranked(networks []Network) []Network {
	// Campus networks often use the range that is shared among a carrier's customers.
	shared := netip.MustParsePrefix("100.64.0.0/10")
	networks = slices.DeleteFunc(networks, func(n Network) bool {
		return !n.Address.Is4() || !n.Address.IsPrivate() && !shared.Contains(n.Address)
	})
	slices.SortStableFunc(networks, func(a, b Network) int { return cmp.Compare(a.rank(), b.rank()) })
	return networks
}

func (n Network) rank() int {
	name := strings.ToLower(n.Name)
	begins := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case begins("wl", "wi-fi", "无线"):
		return 0
	case begins("vethernet", "vmware", "vmnet", "virtualbox", "vbox", "virbr", "docker", "br-", "bridge", "tun", "utun", "tailscale", "zt"):
		return 2
	}
	return 1
}
