package remind

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"kebiao/internal/deliver"
	"kebiao/internal/home"
	"kebiao/internal/message"
)

// Local is what this machine runs and posts to. It is a file of its own, outside the store,
// so that no import or MCP client can set a command and no backup holds a webhook's secret.
type Local struct {
	// Desktop is nil unless the user has chosen. The desktop is then used if nothing else is.
	Desktop *bool            `yaml:"desktop,omitempty"`
	Command *deliver.Command `yaml:"command,omitempty"`
	Webhook *deliver.Webhook `yaml:"webhook,omitempty"`
	Weather *deliver.Command `yaml:"weather,omitempty"`
}

// Channels lists the ways in which each reminder goes out.
func (l Local) Channels() (channels []deliver.Channel) {
	if l.Desktop != nil && *l.Desktop || l.Desktop == nil && l.Command == nil && l.Webhook == nil {
		channels = append(channels, deliver.Desktop{})
	}
	if l.Command != nil {
		channels = append(channels, l.Command)
	}
	if l.Webhook != nil {
		channels = append(channels, l.Webhook)
	}
	return channels
}

// ReadLocal reads the file, which need not exist.
func ReadLocal(path string) (l Local, err error) {
	if err := home.ReadYAML(path, &l, message.RemindBadLine); err != nil {
		return Local{}, message.About.With(path, err)
	}
	for _, command := range []*deliver.Command{l.Command, l.Weather} {
		if command != nil && len(command.Words) == 0 {
			return Local{}, message.About.With(path, command.Check())
		}
	}
	return l, nil
}

// Write replaces the file in one step, and lets only its owner read it.
func (l Local) Write(path string) error {
	data, err := yaml.Marshal(l)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	var draft *os.File
	if err == nil {
		draft, err = os.CreateTemp(filepath.Dir(path), ".remind-*")
	}
	if err == nil {
		defer os.Remove(draft.Name())
		_, err = draft.Write(data)
		if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
			err = os.Rename(draft.Name(), path)
		}
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}
