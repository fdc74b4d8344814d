package island

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
)

// This file is the wire format of dotnetCampus.Ipc 2.0, the library that the app uses. It is little-endian.

type frameKind uint16

const (
	notificationFrame frameKind = 1
	requestFrame      frameKind = 3
	responseFrame     frameKind = 5
	registerFrame     frameKind = 0xFFFF
)

// The marks with which a frame, each kind of body, and a remote call begin.
const (
	frameMark        = "dotnet campus"
	registerMark     = "PeerRegisterHeader "
	notificationMark = "JsonDrRt"
	requestMark      = "Request\x00"
	responseMark     = "Response"
	callMark         = "jOmR\x00\x00\x00\x00"
)

const maxBody = 16_711_425

var errMalformed = errors.New("malformed message")

type frameHeader struct {
	MarkLength uint16
	Mark       [len(frameMark)]byte
	Version    uint32
	// Sequence counts the sender's frames. Version 1 acknowledges none.
	Sequence uint64
	_        uint32
	Kind     frameKind
	Length   uint32
}

type frame struct {
	kind frameKind
	body []byte
}

func (f frame) encode(sequence uint64) []byte {
	header := frameHeader{MarkLength: uint16(len(frameMark)), Version: 1, Sequence: sequence, Kind: f.kind, Length: uint32(len(f.body))}
	copy(header.Mark[:], frameMark)
	// The header has a fixed size, so this cannot fail.
	encoded, _ := binary.Append(nil, binary.LittleEndian, header)
	return append(encoded, f.body...)
}

func readFrame(r io.Reader) (frame, error) {
	var header frameHeader
	if err := binary.Read(r, binary.LittleEndian, &header); err != nil {
		return frame{}, err
	}
	if int(header.MarkLength) != len(frameMark) || string(header.Mark[:]) != frameMark || header.Version == 0 || header.Length > maxBody {
		return frame{}, errMalformed
	}
	f := frame{header.Kind, make([]byte, header.Length)}
	_, err := io.ReadFull(r, f.body)
	return f, err
}

func appendSized(b, payload []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(b, uint32(len(payload))), payload...)
}

func registration(pipe string) frame {
	return frame{registerFrame, appendSized([]byte(registerMark), []byte(pipe))}
}

// getter asks for a property of the lessons service. The app dispatches by a hash of the getter's signature.
func getter(id uint64, property string) (frame, error) {
	const get = 1
	signature := sha256.Sum256([]byte("get_" + property + "()"))
	call, err := json.Marshal(struct {
		Object    string     `json:"i"`
		Service   string     `json:"t"`
		MemberID  uint64     `json:"d"`
		Member    string     `json:"m"`
		Kind      int        `json:"c"`
		Arguments []struct{} `json:"a"`
	}{Service: "ClassIsland.Shared.IPC.Abstractions.Services.IPublicLessonsService",
		MemberID: binary.LittleEndian.Uint64(signature[:]), Member: property, Kind: get})
	return frame{requestFrame, appendSized(binary.LittleEndian.AppendUint64([]byte(requestMark), id), append([]byte(callMark), call...))}, err
}

// route returns what a notification is about, or nothing for one of another scheme.
func (f frame) route() string {
	rest, routed := bytes.CutPrefix(f.body, []byte(notificationMark))
	length, n := binary.Uvarint(rest)
	if !routed || n <= 0 || length > uint64(len(rest)-n) {
		return ""
	}
	return string(rest[n : n+int(length)])
}

// A response answers the request with its id. Both parts are absent if the value is null.
type response struct {
	id     uint64
	Return struct {
		Value json.RawMessage `json:"v"`
	} `json:"r"`
	Exception *json.RawMessage `json:"e"`
}

func (f frame) response() (r response, err error) {
	const idAndLength = 12
	rest, marked := bytes.CutPrefix(f.body, []byte(responseMark))
	if !marked || len(rest) < idAndLength || int(binary.LittleEndian.Uint32(rest[8:])) != len(rest)-idAndLength {
		return r, errMalformed
	}
	r.id = binary.LittleEndian.Uint64(rest)
	// Some versions of the library leave the call's mark off the reply.
	payload := bytes.TrimPrefix(bytes.TrimPrefix(rest[idAndLength:], []byte(callMark)), []byte("\uFEFF"))
	if len(payload) == 0 {
		// The app listens before it has set up its services.
		r.Exception = new(json.RawMessage("no such service"))
	} else if json.Unmarshal(payload, &r) != nil {
		return r, errMalformed
	}
	return r, nil
}
