package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"kebiao/internal/assets"
	"kebiao/internal/message"
	"kebiao/internal/wording"
)

// The parts that setup can install alone.
const (
	fontPart = "font"
	ocrPart  = "ocr"
)

type setupOptions struct {
	only, from, dir string
	platform        assets.Platform
}

func newSetupCommand(c *console) *cobra.Command {
	opts := setupOptions{platform: assets.ThisPlatform}
	command := &cobra.Command{
		Use:               "setup",
		Short:             message.SetupShort.In(c.language),
		Long:              message.SetupAbout.In(c.language),
		Example:           message.SetupExamples.In(c.language),
		Annotations:       c.helpParts(message.SetupUsage, message.SetupNotes),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError{message.SetupTakesNoArgs.With(args[0])}
			}
			return c.runSetup(command.Context(), opts)
		},
	}
	flags, folders := c.flagsOf(command), cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	oneOf(flags, "only", message.FlagSetupOnly, &opts.only, fontPart, ocrPart)
	flags.value("from", "", message.FlagSetupFrom, folders, into(&opts.from, nonEmpty))
	flags.value("dir", "", message.FlagSetupDir, folders, into(&opts.dir, nonEmpty))
	oneOf(flags, "platform", message.FlagSetupPlatform, &opts.platform, assets.Platforms()...)
	return command
}

func (c *console) runSetup(ctx context.Context, opts setupOptions) error {
	platform := opts.platform
	if platform != assets.ThisPlatform && opts.dir == "" {
		return usageError{message.SetupNeedsDir.With(platform)}
	}
	if _, err := os.Stat(opts.from); opts.from != "" && err != nil {
		return message.SetupNoFrom.With(opts.from)
	}
	var wanted []assets.Asset
	if opts.only != ocrPart {
		wanted = assets.Fonts()
	}
	if opts.only != fontPart {
		if _, ok := assets.Runtime(platform); !ok && opts.only == ocrPart {
			return message.SetupNoRuntime.With(platform)
		} else if !ok {
			c.say(message.SetupNoRuntime.With(platform))
		}
		wanted = append(wanted, assets.OCR(platform)...)
	}
	if err := c.install(ctx, wanted, assets.Installer{Folder: opts.dir, From: opts.from}); err != nil {
		return err
	}
	if opts.dir != "" && !slices.Contains(assets.Folders(), absolute(opts.dir)) {
		c.say(message.SetupUnsearched)
	}
	return nil
}

// install puts the assets that are lacking in the installer's folder, or the usual one if it names none.
// It shows its progress and its failures.
func (c *console) install(ctx context.Context, wanted []assets.Asset, installer assets.Installer) (err error) {
	searched := assets.Folders()
	if installer.Folder != "" {
		searched = []string{installer.Folder}
	}
	lacking := assets.Lacking(wanted, searched)
	if lacking == nil {
		c.say(message.SetupNothing)
		return nil
	}
	if installer.Folder == "" {
		if installer.Folder, err = assets.InstallFolder(); err != nil {
			return message.SetupNoFolder.With()
		}
	}
	ctx, stop := interruptible(ctx)
	defer stop()
	c.say(message.SetupPlan.With(installer.Folder))
	progress := &setupProgress{console: c, assets: lacking}
	installer.Report = progress.show
	err = installer.Install(ctx, lacking)
	progress.clear()
	if err == nil {
		c.say(message.SetupDone)
		return nil
	}
	failures := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		failures = joined.Unwrap()
	}
	for _, one := range failures {
		c.reportFailure(explainSetup(one, installer.From))
	}
	return reportedError{err}
}

func explainSetup(err error, from string) wording.Failure {
	p, ok := errors.AsType[*assets.PackageError](err)
	switch {
	case errors.Is(err, context.Canceled):
		return wording.Failure{Cause: message.CauseSetupStop, Hint: message.HintSetupStop}
	case !ok:
		f := explain(err)
		if _, ok := errors.AsType[*fs.PathError](err); ok {
			f.Hint = message.HintSetupWrite
		}
		return f
	case errors.Is(err, assets.ErrNoNPM):
		return wording.Failure{Cause: message.CauseNoNPM, Hint: message.HintNoNPM}
	case errors.Is(err, assets.ErrDownload):
		return wording.Failure{Cause: message.CauseDownload.With(p.Package.Spec(), p.Detail), Hint: message.HintDownload}
	case errors.Is(err, assets.ErrNotInFrom):
		return wording.Failure{Cause: message.CauseNotOffered.With(from, p.Package.ArchiveName()), Hint: message.HintOffer.With(p.Package.Spec())}
	case from != "":
		return wording.Failure{Cause: message.CauseBadOffer.With(p.Detail), Hint: message.HintOffer.With(p.Package.Spec())}
	}
	return wording.Failure{Cause: message.CauseBadDownload.With(p.Package.Spec()), Hint: message.HintDownload}
}
