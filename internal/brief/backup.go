package brief

import (
	"context"
	"path/filepath"

	"kebiao/internal/message"
	"kebiao/internal/store"
)

// backup passes over a store that was never written, such as one that stands in for a lost file.
func backup(ctx context.Context, p *page) (Section, error) {
	section, written := Section{Title: p.say(message.BriefBackup)}, false
	err := p.Store.View(ctx, func(tx *store.Tx) error {
		written = tx.Revision() > 0
		return nil
	})
	if err != nil || !written || p.Preview {
		return section, err
	}
	made, err := p.Store.Rotate(ctx, p.now)
	if err == nil {
		section.add(p.say(message.BackupMade.With(filepath.Base(made.Path))))
	}
	return section, err
}
