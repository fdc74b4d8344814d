package xmltree

import (
	"errors"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
)

func TestSloppyText(t *testing.T) {
	root, err := Parse("\uFEFF<?xml version='1.0' encoding='gb2312'?><x:a>R&D&nbsp;\x01&#2;&#11;&#38;</x:a>trailing")
	if want := "R&D\u00A0\n&"; err != nil || root.Text() != want {
		t.Errorf("got %q, %v; want %q", root.Text(), err, want)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]error{
		"":           document.ErrDamaged,
		"<a><b/>":    document.ErrDamaged,
		"<a><b></a>": document.ErrDamaged,
		strings.Repeat("<a>", document.MaxDepth+1): document.ErrTooLarge,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", text, err, want)
		}
	}
}

func TestPiecesOfTextAreBounded(t *testing.T) {
	text := "<a>" + strings.Repeat(" <b/>", maxNodes+1) + "</a>"
	if _, err := Stream(text, func(*Node) (bool, error) { return true, nil }); !errors.Is(err, document.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
