package island

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"time"
)

// A peer is a connection to the app. Each pipe carries data one way, so the
// app connects back to a pipe of the client's for its replies and events.
type peer struct {
	out      net.Conn
	patience time.Duration
	sent     uint64
	// frames is closed when the connection ends, and failure then says why.
	frames  chan frame
	failure error
	// routes are the notifications that came while a reply was awaited.
	routes []string
}

// connect returns a peer that lasts until ctx ends.
func connect(ctx context.Context, pipe string, patience time.Duration) (*peer, error) {
	own := "kebiao." + rand.Text()[:12]
	listener, err := listen(own)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	handshake, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	context.AfterFunc(handshake, func() { listener.Close() })
	out, err := dial(handshake, pipe)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { out.Close() })
	p := &peer{out: out, patience: patience, frames: make(chan frame)}
	if err := p.send(registration(own)); err != nil {
		return nil, err
	}
	in, err := listener.Accept()
	if err != nil {
		return nil, fmt.Errorf("no connection back: %w", handshake.Err())
	}
	context.AfterFunc(ctx, func() { in.Close() })
	go p.read(ctx, in)
	return p, nil
}

func (p *peer) read(ctx context.Context, in net.Conn) {
	defer close(p.frames)
	for {
		var f frame
		if f, p.failure = readFrame(in); p.failure != nil {
			return
		}
		select {
		case p.frames <- f:
		case <-ctx.Done():
			p.failure = ctx.Err()
			return
		}
	}
}

func (p *peer) send(f frame) error {
	p.sent++
	if err := p.out.SetWriteDeadline(time.Now().Add(p.patience)); err != nil {
		return err
	}
	_, err := p.out.Write(f.encode(p.sent))
	return err
}

// receive returns the next frame, and queues the route of a notification. A nil timeout waits for ever.
func (p *peer) receive(timeout <-chan time.Time) (frame, error) {
	select {
	case f, open := <-p.frames:
		if !open {
			return f, p.failure
		}
		if f.kind == notificationFrame {
			p.routes = append(p.routes, f.route())
		}
		return f, nil
	case <-timeout:
		return frame{}, context.DeadlineExceeded
	}
}

// nextRoute waits for a notification.
func (p *peer) nextRoute() (string, error) {
	for len(p.routes) == 0 {
		if _, err := p.receive(nil); err != nil {
			return "", err
		}
	}
	route := p.routes[0]
	p.routes = p.routes[1:]
	return route, nil
}

// get reads a property of the lessons service. A null leaves value as it is.
func (p *peer) get(property string, value any) error {
	id := p.sent + 1
	request, err := getter(id, property)
	if err == nil {
		err = p.send(request)
	}
	for timeout := time.After(p.patience); err == nil; {
		var f frame
		var r response
		if f, err = p.receive(timeout); err != nil || f.kind != responseFrame {
			continue
		}
		switch r, err = f.response(); {
		case err != nil || r.id != id:
		case r.Exception != nil:
			err = fmt.Errorf("%.200s", *r.Exception)
		case r.Return.Value == nil || json.Unmarshal(r.Return.Value, value) == nil:
			return nil
		default:
			err = errMalformed
		}
	}
	return fmt.Errorf("%s: %w", property, err)
}
