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
	data, err := os.ReadFile(h.SettingsPath())
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&settings); err != nil && !errors.Is(err, io.EOF) {
		// The library's message quotes the file, which holds a secret, so only the line is passed on.
		line := 1
		_, place, _ := strings.Cut(err.Error(), "line ")
		_, _ = fmt.Sscanf(place, "%d", &line)
		return Settings{}, message.AtLine.With(line, message.BadSetting)
	}
	return settings, nil
}
