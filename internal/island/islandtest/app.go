// Package islandtest is a stand-in for ClassIsland's IPC server on a Unix socket.
// It checks each byte that a client sends, and shares no code with the client.
package islandtest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
)

// members are the hashes by which the app dispatches, written out so that the client's own are put to the test.
var members = map[uint64]string{
	18729584482044401:    "CurrentState",
	16884508889481282475: "CurrentSubject",
	13030782206786129028: "CurrentTimeLayoutItem",
	16317836439053590893: "NextClassSubject",
	4605393030778609744:  "NextClassTimeLayoutItem",
}

// An App serves one client at a time.
type App struct {
	// Pipe is the name to give the client.
	Pipe string

	listener net.Listener
	mu       sync.Mutex
	values   map[string]string
	spoil    func(member string) []byte
	in, back net.Conn
	breaches []error
}

// Start listens in a folder. The values are JSON, by the names of the service's properties.
func Start(folder string, values map[string]string) (*App, error) {
	a := &App{Pipe: filepath.Join(folder, "app"), values: values}
	var err error
	if a.listener, err = net.Listen("unix", a.Pipe); err != nil {
		return nil, err
	}
	go func() {
		for {
			in, err := a.listener.Accept()
			if err != nil {
				return
			}
			go a.serve(in)
		}
	}()
	return a, nil
}

// Close stops the app, and returns the rules that clients broke.
func (a *App) Close() error {
	a.listener.Close()
	a.Drop()
	a.mu.Lock()
	defer a.mu.Unlock()
	return errors.Join(a.breaches...)
}

// Drop ends the connection, as a restart does.
func (a *App) Drop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.back != nil {
		a.in.Close()
		a.back.Close()
	}
}

// Spoil has each request answered by the payload that a function gives, and not at all if that is nil.
func (a *App) Spoil(payload func(member string) []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.spoil = payload
}

// Announce changes the values, and sends a notification for each route.
func (a *App) Announce(values map[string]string, routes ...string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.values = values
	for _, route := range routes {
		a.send(1, append(binary.AppendUvarint([]byte("JsonDrRt"), uint64(len(route))), route+"{}"...))
	}
}

// Garble sends bytes that are no frame.
func (a *App) Garble(data []byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, _ = a.back.Write(data)
}

const opening = "\x0d\x00dotnet campus\x01\x00\x00\x00"

var order = binary.LittleEndian

// send writes a frame in pieces, as the library does.
func (a *App) send(kind uint16, body []byte) {
	for _, piece := range [][]byte{[]byte(opening), make([]byte, 12), order.AppendUint16(nil, kind), order.AppendUint32(nil, uint32(len(body))), body} {
		_, _ = a.back.Write(piece)
	}
}

func sized(payload []byte) []byte {
	return append(order.AppendUint32(nil, uint32(len(payload))), payload...)
}

func (a *App) serve(in net.Conn) {
	defer in.Close()
	for {
		header := make([]byte, 37)
		if _, err := io.ReadFull(in, header); err != nil {
			return
		}
		body := make([]byte, min(order.Uint32(header[33:]), 1<<20))
		if _, err := io.ReadFull(in, body); err != nil {
			return
		}
		a.mu.Lock()
		if err := a.handle(in, header, body); err != nil {
			a.breaches = append(a.breaches, err)
		}
		a.mu.Unlock()
	}
}

func (a *App) handle(in net.Conn, header, body []byte) error {
	if !bytes.HasPrefix(header, []byte(opening)) || order.Uint32(header[27:]) != 0 {
		return fmt.Errorf("bad header %q", header)
	}
	switch kind := order.Uint16(header[31:]); {
	case kind == 0xFFFF:
		const mark = "PeerRegisterHeader "
		name := body[min(len(body), len(mark)+4):]
		if !bytes.Equal(body, append([]byte(mark), sized(name)...)) {
			return fmt.Errorf("bad registration %q", body)
		}
		back, err := net.Dial("unix", filepath.Join(os.TempDir(), "CoreFxPipe_"+string(name)))
		if err != nil {
			return err
		}
		a.in, a.back = in, back
		a.send(0xFFFF, append([]byte(mark), sized([]byte("ClassIsland.IPC.v2.Server"))...))
		return nil
	case kind == 3 && in == a.in:
		return a.answer(body)
	default:
		return fmt.Errorf("a frame of kind %d, or one before registering", kind)
	}
}

func (a *App) answer(body []byte) error {
	mark := []byte{0x6A, 0x4F, 0x6D, 0x52, 0, 0, 0, 0}
	if len(body) < 28 || string(body[:8]) != "Request\x00" || !bytes.Equal(body[16:], sized(body[20:])) || !bytes.Equal(body[20:28], mark) {
		return fmt.Errorf("bad request %q", body)
	}
	var call struct {
		I, T, M string
		D       uint64
		C       int
		A       []struct{}
	}
	decoder := json.NewDecoder(bytes.NewReader(body[28:]))
	decoder.DisallowUnknownFields()
	const service, get = "ClassIsland.Shared.IPC.Abstractions.Services.IPublicLessonsService", 1
	if decoder.Decode(&call) != nil || call.T != service || call.C != get || call.M == "" || call.M != members[call.D] {
		return fmt.Errorf("bad call %s", body[28:])
	}
	payload := fmt.Appendf(mark, `{"r":null,"e":null}`)
	if a.spoil != nil {
		payload = a.spoil(call.M)
	} else if value, set := a.values[call.M]; set {
		payload = fmt.Appendf(mark[:8:8], `{"r":{"v":%s},"e":null}`, value)
	}
	if payload != nil {
		a.send(5, bytes.Join([][]byte{[]byte("Response"), body[8:16], sized(payload)}, nil))
	}
	return nil
}
