package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"kebiao/ingest"
	"kebiao/internal/assets"
	"kebiao/internal/message"
	"kebiao/internal/pipeline"
	"kebiao/internal/vision"
	"kebiao/internal/wording"
)

// A health is the outcome of a check, as scripts see it.
type health string

const (
	healthy health = "ok"
	missing health = "missing"
	broken  health = "broken"
	// unused is for what is optional and absent.
	unused health = "off"
)

func (h health) In(l message.Language) string {
	return map[health]message.Text{
		healthy: message.DoctorOK, missing: message.DoctorMissing, broken: message.DoctorBroken, unused: message.DoctorOff,
	}[h].In(l)
}

// A finding is the outcome of one check. Its hint may be nil.
type finding struct {
	health       health
	detail, hint message.Localized
}

type check struct {
	id    string
	title message.Text
	finding
}

func newDoctorCommand(c *console) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:               "doctor",
		Short:             message.DoctorShort.In(c.language),
		Annotations:       c.helpParts(message.DoctorUsage, message.DoctorNotes),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError{message.DoctorTakesNoArgs.With(args[0])}
			}
			return c.runDoctor(command.Root().Version, asJSON)
		},
	}
	c.flagsOf(command).toggle("json", message.FlagResultJSON, &asJSON)
	return command
}

func (c *console) runDoctor(version string, asJSON bool) error {
	checks := []check{{"font", message.DoctorFont, checkFont()}, {"ocr", message.DoctorOCR, checkPPOCR()}}
	if c.windows {
		folders := append(assets.Folders(), filepath.Join(os.Getenv("SystemRoot"), "System32"))
		checks = append(checks, check{"vc-runtime", message.DoctorVC, checkVisualC(folders)})
	}
	checks = append(checks,
		check{"npm", message.DoctorNPM, checkNPM()},
		check{"tesseract", message.DoctorTesseract, checkTesseract()},
		check{"vision", message.DoctorVision, c.checkVision()},
		check{"scheduler", message.DoctorScheduler, c.checkScheduler()},
		check{"agent", message.DoctorAgent, checkAgent()})

	line := fmt.Sprintf("doctor %s %s:", version, assets.ThisPlatform)
	for _, one := range checks {
		line += fmt.Sprintf(" %s=%s", one.id, string(one.health))
	}
	// Whether the history can be written is the last check.
	home := finding{healthy, verbatim(filepath.Dir(c.home.SettingsPath())), nil}
	if err := c.home.Record(c.now, line); err != nil {
		home = finding{broken, verbatim(err.Error()), message.DoctorHintHome}
	}
	checks = append(checks, check{"home", message.DoctorHome, home})

	if !asJSON {
		c.printChecks(version, checks)
	} else if err := c.printChecksAsJSON(version, checks); err != nil {
		return err
	}
	if slices.ContainsFunc(checks, func(one check) bool { return one.health == missing || one.health == broken }) {
		return reportedError{errors.New("something is missing or broken")}
	}
	return nil
}

func checkFont() finding {
	font, err := assets.FindFont()
	if err != nil {
		return finding{missing, message.DoctorNoFont, message.HintNoFont}
	}
	return finding{healthy, verbatim(font.Regular.Path), nil}
}

// checkPPOCR loads the engine, since sound files may still not run on this system.
func checkPPOCR() finding {
	err := ingest.PPOCR.Check()
	if errors.Is(err, errors.ErrUnsupported) {
		return finding{unused, message.DoctorNotBuilt, nil}
	}
	if asset, ok := errors.AsType[*assets.Error](err); ok && asset.Path != "" {
		return finding{broken, message.CauseDamagedEngine.With(asset.Path), message.HintSetup}
	} else if ok {
		return finding{missing, message.DoctorNotIn.With(asset.Asset.Name, message.List(assets.Folders())), message.HintSetup}
	} else if err != nil {
		return finding{broken, verbatim(wording.DetailOf(err, ingest.ErrNoEngine)), message.DoctorHintRuntime}
	}
	path, _ := assets.RecognitionModel.Find()
	return finding{healthy, verbatim(filepath.Dir(path)), nil}
}

// checkVisualC looks for the libraries that ONNX Runtime imports on Windows.
func checkVisualC(folders []string) finding {
	needed := message.List{"msvcp140.dll", "msvcp140_1.dll", "vcruntime140.dll"}
	processor := "arm64"
	if runtime.GOARCH != processor {
		needed, processor = append(needed, "vcruntime140_1.dll"), "x64"
	}
	absent := slices.DeleteFunc(needed, func(name string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return exists(filepath.Join(folder, name)) })
	})
	if len(absent) > 0 {
		return finding{missing, absent, message.DoctorHintVC.With(processor)}
	}
	return finding{healthy, message.DoctorForOCR, nil}
}

func checkNPM() finding {
	if !assets.HasNPM() {
		return finding{unused, message.DoctorForSetup, message.HintNoNPM}
	}
	return finding{healthy, message.DoctorForSetup, nil}
}

func checkTesseract() finding {
	err := ingest.Tesseract.Check()
	if errors.Is(err, errors.ErrUnsupported) {
		return finding{unused, message.DoctorNotBuilt, nil}
	} else if err != nil {
		return finding{broken, verbatim(wording.DetailOf(err, ingest.ErrNoEngine)), message.DoctorHintTesseract}
	}
	return finding{healthy, verbatim("--ocr tesseract"), nil}
}

// checkVision reads the settings, and sends nothing.
func (c *console) checkVision() finding {
	settings, err := c.home.Settings()
	if err == nil && settings.Vision == (vision.Settings{}) {
		return finding{unused, message.DoctorNoVision.With(c.home.SettingsPath()), nil}
	}
	client, err := pipeline.Pictures{Home: c.home}.VisionClient()
	if err != nil {
		f := explain(err)
		return finding{broken, f.Cause, f.Hint}
	}
	when := message.DoctorOnRequest
	if settings.Vision.Fallback {
		when = message.DoctorAsFallback
	}
	return finding{healthy, message.DoctorModel.With(client.Model, client.Host, when), nil}
}

func (c *console) printChecks(version string, checks []check) {
	healthWidth, titleWidth := 0, 0
	for _, one := range checks {
		healthWidth = max(healthWidth, runewidth.StringWidth(c.word(one.health)))
		titleWidth = max(titleWidth, runewidth.StringWidth(c.word(one.title)))
	}
	row := func(health, title, text string) {
		fmt.Fprintln(c.stdout, strings.Join([]string{runewidth.FillRight(health, healthWidth), runewidth.FillRight(title, titleWidth), text}, "  "))
	}
	fmt.Fprintf(c.stdout, "kebiao %s, %s\n\n", version, assets.ThisPlatform)
	for _, one := range checks {
		row(c.word(one.health), c.word(one.title), c.word(one.detail))
		if one.hint != nil {
			row("", "", c.word(one.hint))
		}
	}
}

func (c *console) printChecksAsJSON(version string, checks []check) error {
	type checkSummary struct {
		ID     string `json:"id"`
		Status health `json:"status"`
		Detail string `json:"detail"`
		Hint   string `json:"hint,omitempty"`
	}
	all := struct {
		Version  int             `json:"version"`
		Kebiao   string          `json:"kebiao"`
		Platform assets.Platform `json:"platform"`
		Checks   []checkSummary  `json:"checks"`
	}{Version: 1, Kebiao: version, Platform: assets.ThisPlatform}
	for _, one := range checks {
		summary := checkSummary{ID: one.id, Status: one.health, Detail: c.word(one.detail)}
		if one.hint != nil {
			summary.Hint = c.word(one.hint)
		}
		all.Checks = append(all.Checks, summary)
	}
	return c.printJSON(all)
}
