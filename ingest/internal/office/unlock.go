package office

import (
	"bytes"
	"regexp"

	"github.com/xuri/excelize/v2"

	"kebiao/ingest/internal/ole"
	"kebiao/ingest/internal/xls"
)

// unlock returns the package in a compound file if it has Excel's default password, or nil.
func unlock(f *ole.File, data []byte) []byte {
	info, err := f.Stream("EncryptionInfo")
	// Office hashes a password 100,000 times. Millions would hold up a refusal for many seconds.
	if err != nil || regexp.MustCompile(`spinCount="0*[1-9]\d{6}`).Match(info) {
		return nil
	}
	// Excelize does not check the password; a wrong one gives noise.
	plain, err := excelize.Decrypt(data, &excelize.Options{Password: xls.DefaultPassword})
	if err != nil || !bytes.HasPrefix(plain, []byte("PK\x03\x04")) {
		return nil
	}
	return plain
}
