package cli

import (
	"context"
	"slices"
	"strings"
	"sync"

	"kebiao/internal/assets"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
)

// pictures says how a run reads pictures. It offers to install what that needs at most once.
func (c *console) pictures(engine pipeline.Engine) pipeline.Pictures {
	p := pipeline.Pictures{Engine: engine, Home: c.home, Notify: c.say}
	if c.interactive {
		p.Install = sync.OnceValue(func() bool { return c.offerAssets(engine) })
	}
	return p
}

func (c *console) offerAssets(engine pipeline.Engine) bool {
	var wanted []assets.Asset
	if engine == "" || engine == pipeline.PPOCR {
		wanted = assets.OCR(assets.ThisPlatform)
	}
	if _, err := assets.FindFont(); err != nil {
		wanted = append(wanted, assets.Fonts()...)
	}
	var size int64
	for _, p := range assets.Packages(assets.Lacking(wanted, assets.Folders())) {
		size += p.Size
	}
	c.barHidden.Store(true)
	defer c.barHidden.Store(false)
	c.clear()
	agreed := false
	c.ask(message.AskInstall.With(megabytes(size)), func(answer string) error {
		agreed = slices.Contains([]string{"y", "yes", "是", "好"}, strings.ToLower(answer))
		return nil
	})
	return agreed && c.install(context.Background(), wanted, assets.Installer{}) == nil
}
