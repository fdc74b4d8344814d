package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"kebiao/internal/assets"
	"kebiao/internal/testenv"
)

// These scripts have an empty folder for assets, and $INSTALLED to take them from.
func TestScriptsWithAssets(t *testing.T) {
	if assets.Lacking(assets.All(assets.ThisPlatform), assets.Folders()) != nil {
		testenv.Missing(t, "what kebiao setup installs")
	}
	font, _ := assets.RegularFont.Find()
	runScripts(t, testscript.Params{
		Dir:                 "testdata/assets",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("KEBIAO_HOME", env.WorkDir+"/home")
			env.Setenv("KEBIAO_ASSETS", env.WorkDir+"/assets")
			env.Setenv("KEBIAO_LANG", "en")
			env.Setenv("INSTALLED", filepath.Dir(font))
			env.Setenv("XDG_DATA_DIRS", env.WorkDir)
			// With only kebiao on the path, no script can download anything.
			env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0])
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "holds": holds},
	})
}

func TestSetupProgress(t *testing.T) {
	p := assets.RegularFont.Package
	for width, want := range map[int]string{
		0: "kebiao: downloading Noto Sans SC (57 MB)\nkebiao: unpacking Noto Sans SC\nkebiao: installed Noto Sans SC\n",
		31: "\r  0% downloading Noto Sans SC \r 50% downloading Noto Sans SC \r100% unpacking Noto Sans SC   \r" +
			strings.Repeat(" ", 27) + "\rkebiao: installed Noto Sans SC\n",
	} {
		var screen strings.Builder
		progress := setupProgress{console: &console{stderr: &screen, width: width}, assets: assets.Fonts()}
		for _, done := range []int64{0, 1, p.Size / 2} {
			progress.show(assets.Progress{Package: p, Step: assets.Downloading, Done: done})
		}
		progress.show(assets.Progress{Package: p, Step: assets.Unpacking, Done: p.Size})
		progress.show(assets.Progress{Package: p, Step: assets.Installed, Done: p.Size})
		if screen.String() != want {
			t.Errorf("width %d: got %q, want %q", width, screen.String(), want)
		}
	}
}
