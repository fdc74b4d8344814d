package web

import (
	"time"

	"kebiao/internal/message"
	"kebiao/internal/web/internal/handoff"
)

// offerLifetime is long enough to find one's phone.
const offerLifetime = 5 * time.Minute

// A PhoneRequest is the user's consent to offer one calendar on the local network.
type PhoneRequest struct {
	Draft        Draft `json:"draft"`
	AlarmMinutes int   `json:"alarmMinutes"`
	// Network picks among the Networks of an earlier answer.
	Network int `json:"network"`
}

// A PhoneOffer is where the calendar is to be had.
type PhoneOffer struct {
	URL string `json:"url"`
	// QR is a PNG.
	QR       []byte   `json:"qr"`
	Seconds  int      `json:"seconds"`
	Networks []string `json:"networks"`
	Warnings []string `json:"warnings"`
}

func (s *Server) offerToPhone(r PhoneRequest, l message.Language) (out PhoneOffer, err error) {
	networks := s.networks()
	if r.Network < 0 || r.Network >= len(networks) {
		return out, message.PageNoNetwork.With()
	}
	calendar, err := s.export(ExportRequest{Drafts: []Draft{r.Draft}, Format: calendarFormat, AlarmMinutes: r.AlarmMinutes}, l)
	if err != nil {
		return out, err
	}
	offer, err := handoff.Open(networks[r.Network].Address, calendar.Name, calendar.Data, offerLifetime)
	if err != nil {
		return out, message.PageNotOffered.With(err.Error())
	}
	s.replaceOffer(offer)
	out = PhoneOffer{URL: offer.URL, QR: offer.QR, Seconds: int(offerLifetime.Seconds()), Warnings: calendar.Warnings}
	for _, n := range networks {
		out.Networks = append(out.Networks, message.WithDetail.With(n.Name, n.Address.String()).In(l))
	}
	return out, nil
}

func (s *Server) closeOffer(None, message.Language) (None, error) {
	s.replaceOffer(nil)
	return None{}, nil
}

func (s *Server) replaceOffer(offer *handoff.Offer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.offer.Close()
	s.offer = offer
}
