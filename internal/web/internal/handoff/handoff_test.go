package handoff

import (
	"bytes"
	"image/png"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

func get(address string) (status int, body string) {
	response, err := http.Get(address)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content)
}

func open(t *testing.T, lifetime time.Duration) *Offer {
	offer, err := Open(netip.MustParseAddr("127.0.0.1"), "课表.ics", []byte("BEGIN:VCALENDAR"), lifetime)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(offer.Close)
	return offer
}

func TestAnOfferHasOneFileAtOneAddress(t *testing.T) {
	offer := open(t, time.Hour)
	if status, body := get(offer.URL); status != http.StatusOK || body != "BEGIN:VCALENDAR" {
		t.Errorf("got %d %s", status, body)
	}
	if _, err := png.Decode(bytes.NewReader(offer.QR)); err != nil {
		t.Errorf("the code is no picture: %v", err)
	}
	root := offer.URL[:strings.LastIndex(offer.URL, "/")]
	for _, path := range []string{"/", "/WRONG.ics", "/api/session"} {
		if status, _ := get(root + path); status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, status)
		}
	}
	offer.Close()
	if status, _ := get(offer.URL); status == http.StatusOK {
		t.Error("it is still offered after it was closed")
	}
}

func TestAnOfferExpires(t *testing.T) {
	offer := open(t, time.Millisecond)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if status, _ := get(offer.URL); status != http.StatusOK {
			return
		}
	}
	t.Error("it never expired")
}

func TestOnlyPrivateNetworksAreOfferedAndWiFiFirst(t *testing.T) {
	var all []Network
	for _, text := range []string{"lo 127.0.0.1", "vEthernet 172.20.0.1", "以太网 100.70.1.2", "wan 203.0.113.9", "link 169.254.3.4", "WLAN fd00::1", "WLAN 192.168.1.5"} {
		name, address, _ := strings.Cut(text, " ")
		all = append(all, Network{name, netip.MustParseAddr(address)})
	}
	var got []string
	for _, n := range ranked(all) {
		got = append(got, n.Name)
	}
	if want := []string{"WLAN", "以太网", "vEthernet"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
