package deliver

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Desktop shows notices as the system's notifications.
type Desktop struct{}

// Name implements Channel.
func (Desktop) Name() string { return "desktop" }

// Send implements Channel.
func (Desktop) Send(ctx context.Context, n Notice) error {
	if command := notifier(runtime.GOOS); command != nil {
		return command.Send(ctx, n)
	}
	return notifyOverBus(ctx, n)
}

// notifier returns the system's own program for notifications. Its script is a
// constant, which takes the text from the environment or from its arguments.
func notifier(goos string) *Command {
	switch goos {
	case "windows":
		// Only Windows PowerShell reaches this API, and a toast must come from an app that the Start menu knows.
		script := []string{
			`$ErrorActionPreference = 'Stop'`,
			`$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]`,
			`$toast = $manager::GetTemplateContent('ToastText02')`,
			`$lines = $toast.GetElementsByTagName('text')`,
			`$null = $lines.Item(0).AppendChild($toast.CreateTextNode([string]$env:KEBIAO_TITLE))`,
			`$null = $lines.Item(1).AppendChild($toast.CreateTextNode([string]$env:KEBIAO_BODY))`,
			`$manager::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe').Show([Windows.UI.Notifications.ToastNotification]::new($toast))`,
		}
		program := filepath.Join(os.Getenv("SystemRoot"), "System32", "WindowsPowerShell", "v1.0", "powershell.exe")
		return &Command{Words: []string{program, "-NoProfile", "-NonInteractive", "-InputFormat", "None", "-Command", strings.Join(script, "; ")}}
	case "darwin":
		return &Command{Words: []string{"/usr/bin/osascript", "-e", "on run argv",
			"-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run", "{title}", "{body}"}}
	}
	return nil
}
