package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/vision"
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
	return agreed && c.installAssets(context.Background(), wanted) == nil
}

// explainEngine words the failures of whatever reads pictures.
func explainEngine(err error) (failure, bool) {
	if failed, ok := errors.AsType[*vision.Error](err); ok {
		return failure{"vision", failed.Cause, failed.Hint}, true
	}
	if failed, ok := errors.AsType[*pipeline.SettingsError](err); ok {
		return failure{"settings", message.About.With(failed.Path, explain(failed.Err).cause), message.HintSettings}, true
	}
	if !errors.Is(err, ingest.ErrNoEngine) {
		return failure{}, false
	}
	const code = "no-ocr"
	switch asset, ok := errors.AsType[*assets.Error](err); {
	case ok && asset.Path != "":
		return failure{code, message.CauseDamagedEngine.With(asset.Path), message.HintSetup}, true
	case ok:
		return failure{code, message.CauseNoEngine, message.HintSetup}, true
	case errors.Is(err, errors.ErrUnsupported):
		return failure{code, message.CauseUnbuiltEngine, message.HintDoctor}, true
	}
	return failure{code, message.WithDetail.With(message.CauseBrokenEngine, detailOf(err, ingest.ErrNoEngine)), message.HintDoctor}, true
}
