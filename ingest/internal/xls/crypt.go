package xls

import (
	"bytes"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"encoding/binary"
	"slices"

	"kebiao/ingest/internal/document"
	"kebiao/ingest/internal/ole"
)

// DefaultPassword is what Excel encrypts a workbook with when only its structure
// is protected. Excel opens such a file with no question.
const DefaultPassword = "VelvetSweatshop"

// A keyFunc gives the RC4 key for one block of the stream, as specified in [MS-OFFCRYPTO].
type keyFunc func(block uint32) []byte

const cipherBlockSize = 1024

// decrypt returns a copy of a stream that has the default password.
func decrypt(stream, filePass ole.Bytes) (ole.Bytes, error) {
	key := defaultKey(filePass)
	if key == nil {
		return nil, document.ErrEncrypted
	}
	plain := make(ole.Bytes, len(stream))
	for at := 0; at < len(stream); at += cipherBlockSize {
		copy(plain[at:], crypt(key(uint32(at/cipherBlockSize)), stream.Slice(at, cipherBlockSize)))
	}
	// The cipher runs over the whole stream, but these parts were stored as they are.
	for at := 0; at < len(stream); at += 4 + stream.U16(at+2) {
		kept := 4
		switch stream.U16(at) {
		case recBOF, recFilePass, recInterfaceHeader, recRevisionHead, recUserExclusive, recFileLock, recRevisionInfo:
			kept += stream.U16(at + 2)
		case recBoundSheet:
			kept += 4
		}
		copy(plain[at:], stream.Slice(at, kept))
	}
	return plain, nil
}

func crypt(key, data []byte) []byte {
	cipher, _ := rc4.NewCipher(key) // Only a key's length can be wrong.
	out := make([]byte, len(data))
	cipher.XORKeyStream(out, data)
	return out
}

// defaultKey returns nil unless a FILEPASS record verifies the default password.
func defaultKey(filePass ole.Bytes) keyFunc {
	const isRC4, saltSize, verifierSize, shortKey = 1, 16, 16, 5
	var password []byte
	for _, c := range []byte(DefaultPassword) {
		password = append(password, c, 0)
	}
	md5Sum := func(data []byte) []byte { return new(md5.Sum(data))[:] }
	sha1Sum := func(data []byte) []byte { return new(sha1.Sum(data))[:] }
	numbered := func(secret []byte, block uint32) []byte {
		return binary.LittleEndian.AppendUint32(slices.Clone(secret), block)
	}
	var key keyFunc
	var verifier []byte
	hash := md5Sum
	switch minor := filePass.U16(4); {
	case filePass.U16(0) != isRC4:
		return nil
	case minor == 1: // Excel 97
		secret := md5Sum(bytes.Repeat(slices.Concat(md5Sum(password)[:shortKey], filePass.Slice(6, saltSize)), 16))[:shortKey]
		key, verifier = func(block uint32) []byte { return md5Sum(numbered(secret, block)) }, filePass.Slice(6+saltSize, verifierSize+md5.Size)
	case minor == 2: // CryptoAPI, since Excel 2002
		header := filePass.From(14)
		check := header.From(filePass.I32(10))
		secret, size := sha1Sum(slices.Concat(check.Slice(4, saltSize), password)), max(shortKey, min(header.I32(16)/8, 16))
		key = func(block uint32) []byte {
			key := sha1Sum(numbered(secret, block))[:size]
			if size == shortKey {
				return append(key, make([]byte, 16-shortKey)...)
			}
			return key
		}
		hash, verifier = sha1Sum, slices.Concat(check.Slice(4+saltSize, verifierSize), check.Slice(8+saltSize+verifierSize, sha1.Size))
	}
	if len(verifier) <= verifierSize {
		return nil
	}
	if plain := crypt(key(0), verifier); !bytes.Equal(hash(plain[:verifierSize]), plain[verifierSize:]) {
		return nil
	}
	return key
}
