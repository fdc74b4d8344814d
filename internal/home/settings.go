package home

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/message"
	"kebiao/internal/notion"
	"kebiao/internal/vision"
)

// Settings are what the user writes in the settings file.
type Settings struct {
	Vision vision.Settings `yaml:"vision"`
	Notion notion.Settings `yaml:"notion"`
}

// SettingsPath returns the settings file, which need not exist.
func (h Home) SettingsPath() string { return filepath.Join(h.folder, "settings.yaml") }

// Settings reads the settings file. Without one they are zero.
func (h Home) Settings() (settings Settings, err error) {
	if h.folder == "" || h.err != nil {
		return settings, nil //nolint:nilerr // There is no place for the file.
	}
	if err := ReadYAML(h.SettingsPath(), &settings, message.BadSetting); err != nil {
		return Settings{}, err
	}
	return settings, nil
}

// ReadYAML reads a file that may hold a secret, and need not exist. A fault is
// told by its line and the complaint, since the library's message quotes the file.
func ReadYAML[T any](path string, into *T, complaint message.Text) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); err != nil && !errors.Is(err, io.EOF) {
		line := 1
		_, place, _ := strings.Cut(err.Error(), "line ")
		_, _ = fmt.Sscanf(place, "%d", &line)
		return message.AtLine.With(line, complaint)
	}
	return nil
}
