package pdf

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"slices"

	lib "github.com/ledongthuc/pdf"

	"kebiao/ingest/internal/document"
)

// A decrypter opens a file of the standard security handler whose user password
// is empty, as every viewer does without asking (ISO 32000-2, 7.6.4).
type decrypter struct {
	key []byte
	// method is V2 (RC4), AESV2, AESV3, or empty for streams left in the clear.
	method string
}

const passwordPadding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08" +
	"\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"

func newDecrypter(encrypt lib.Value, id string) (*decrypter, error) {
	d := &decrypter{method: "V2"}
	size := min(max(int(encrypt.Key("Length").Int64())/8, 5), 16)
	if encrypt.Key("V").Int64() >= 4 {
		d.method, size = encrypt.Key("CF").Key(encrypt.Key("StmF").Name()).Key("CFM").Name(), 16
	}
	switch revision := encrypt.Key("R").Int64(); {
	case encrypt.Key("Filter").Name() != "Standard":
	case revision >= 5:
		d.key = aes256Key(encrypt, revision)
	case revision >= 3:
		d.key = md5Key(encrypt, id, revision, size)
	default:
		d.key = md5Key(encrypt, id, revision, 5)
	}
	if d.key == nil {
		return nil, document.ErrEncrypted
	}
	return d, nil
}

// md5Key returns the file key of revisions 2 to 4, or nil if it takes a password.
func md5Key(encrypt lib.Value, id string, revision int64, size int) []byte {
	owner := encrypt.Key("O").RawString()
	seed := []byte(passwordPadding + owner[:min(32, len(owner))])
	seed = append(binary.LittleEndian.AppendUint32(seed, uint32(encrypt.Key("P").Int64())), id...)
	if m := encrypt.Key("EncryptMetadata"); revision >= 4 && !m.IsNull() && !m.Bool() {
		seed = append(seed, 0xFF, 0xFF, 0xFF, 0xFF)
	}
	sum := md5.Sum(seed)
	check, rounds := []byte(passwordPadding), 1
	if revision >= 3 {
		for range 50 {
			sum = md5.Sum(sum[:size])
		}
		digest := md5.Sum([]byte(passwordPadding + id))
		check, rounds = digest[:], 20
	}
	for round := range rounds {
		key := slices.Clone(sum[:size])
		for i := range key {
			key[i] ^= byte(round)
		}
		check = applyRC4(key, check)
	}
	if !bytes.HasPrefix([]byte(encrypt.Key("U").RawString()), check) {
		return nil
	}
	return sum[:size]
}

// aes256Key returns the file key of revisions 5 and 6, or nil if it takes a password.
func aes256Key(encrypt lib.Value, revision int64) []byte {
	user, wrapped := []byte(encrypt.Key("U").RawString()), []byte(encrypt.Key("UE").RawString())
	if len(user) < 48 || len(wrapped) < 32 || !bytes.Equal(hashSalt(user[32:40], revision), user[:32]) {
		return nil
	}
	return decryptCBC(hashSalt(user[40:48], revision), make([]byte, aes.BlockSize), wrapped[:32])
}

// hashSalt is the standard's algorithm 2.B for an empty password.
func hashSalt(salt []byte, revision int64) []byte {
	first := sha256.Sum256(salt)
	key := first[:]
	for round, last := 0, 0; revision >= 6 && (round < 64 || last > round-32); round++ {
		data := bytes.Repeat(key, 64)
		block, _ := aes.NewCipher(key[:16]) // 16 bytes is a valid size
		cipher.NewCBCEncrypter(block, key[16:32]).CryptBlocks(data, data)
		sum := 0
		for _, b := range data[:16] {
			sum += int(b)
		}
		h := sha256.New()
		switch sum % 3 {
		case 1:
			h = sha512.New384()
		case 2:
			h = sha512.New()
		}
		h.Write(data)
		key, last = h.Sum(nil), int(data[len(data)-1])
	}
	return key[:32]
}

func (d *decrypter) decrypt(o object, data []byte) []byte {
	key := d.key
	if d.method != "AESV3" {
		seed := append(slices.Clone(key), byte(o.number), byte(o.number>>8), byte(o.number>>16),
			byte(o.generation), byte(o.generation>>8))
		if d.method == "AESV2" {
			seed = append(seed, "sAlT"...)
		}
		sum := md5.Sum(seed)
		key = sum[:min(len(key)+5, len(sum))]
	}
	switch d.method {
	case "V2":
		return applyRC4(key, data)
	case "AESV2", "AESV3":
		if len(data) < 2*aes.BlockSize {
			return nil
		}
		data = decryptCBC(key, data[:aes.BlockSize], data[aes.BlockSize:len(data)-len(data)%aes.BlockSize])
		if n := len(data); n > 0 && data[n-1] <= aes.BlockSize {
			return data[:n-int(data[n-1])]
		}
	}
	return data
}

func applyRC4(key, data []byte) []byte {
	c, err := rc4.NewCipher(key)
	if err != nil {
		return nil
	}
	out := make([]byte, len(data))
	c.XORKeyStream(out, data)
	return out
}

func decryptCBC(key, iv, data []byte) []byte {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil
	}
	out := make([]byte, len(data))
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(out, data)
	return out
}
