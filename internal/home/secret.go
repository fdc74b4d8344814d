package home

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func (h Home) secretPath() string { return filepath.Join(h.folder, "subscription-secret") }

// SubscriptionSecret returns the secret in the calendar's address, or nothing if none has been made.
func (h Home) SubscriptionSecret() (string, error) {
	if h.err != nil {
		return "", h.err
	}
	data, err := os.ReadFile(h.secretPath())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(data)), err
}

// RenewSubscriptionSecret makes a secret in place of any earlier one.
func (h Home) RenewSubscriptionSecret() (string, error) {
	if h.err != nil {
		return "", h.err
	}
	if err := os.MkdirAll(h.folder, 0o700); err != nil {
		return "", err
	}
	secret := rand.Text()
	return secret, os.WriteFile(h.secretPath(), []byte(secret+"\n"), 0o600)
}
