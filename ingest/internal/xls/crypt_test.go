package xls

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/officetest"
)

func TestCryptoAPI(t *testing.T) {
	for _, bits := range []string{"40", "128"} {
		data, err := os.ReadFile("testdata/cryptoapi" + bits + ".xls")
		if err != nil {
			t.Fatal(err)
		}
		d, err := Read(data)
		officetest.Expect(t, d, err, "sheet S\ntable 1x1\n  0,0 "+strings.Repeat("几何", 13))

		// With another salt the file stands for one that has another password.
		salt := bytes.Index(data, []byte{0, 1, 2, 3, 4, 5})
		data[salt]++
		if _, err := Read(data); !errors.Is(err, document.ErrEncrypted) {
			t.Errorf("%s bits, another salt: %v", bits, err)
		}
	}
}
