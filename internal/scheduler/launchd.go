package scheduler

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"strings"

	"kebiao/internal/message"
)

// launchd keeps the entry as an agent of the user's desktop session.
type launchd struct{ System }

const agentList = xml.Header + `<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- ` + description + ` -->
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>` + entryName + `</string>
  <key>ProgramArguments</key>
  <array>
%s  </array>
  <key>StartInterval</key>
  <integer>60</integer>
  <key>RunAtLoad</key>
  <true/>
</dict>
</plist>
`

func (launchd) Name() string { return "launchd" }

func (l launchd) path() string {
	return filepath.Join(l.Home, "Library", "LaunchAgents", entryName+".plist")
}

func (l launchd) Status() (Status, error) {
	data, err := readOwn(l.path())
	if data == nil || err != nil {
		return Status{}, err
	}
	var agent struct {
		Command []string `xml:"dict>array>string"`
	}
	if xml.Unmarshal(data, &agent) != nil {
		return Status{}, message.SchedulerForeign.With(l.path())
	}
	return Status{true, joinWith(shellWord, agent.Command)}, nil
}

// unload fails if the agent is not loaded, which is as good.
func (l launchd) unload() Step {
	return Step{Run: []string{"launchctl", "bootout", "gui/" + l.UserID + "/" + entryName}, mayFail: true}
}

func (l launchd) install(command []string) (Plan, error) {
	var arguments string
	for _, word := range command {
		arguments += "    <string>" + xmlText(word) + "</string>\n"
	}
	return Plan{
		l.unload(),
		{Write: l.path(), Text: fmt.Sprintf(agentList, arguments)},
		{Run: []string{"launchctl", "bootstrap", "gui/" + l.UserID, l.path()}},
	}, checkOwn(l.path())
}

func (l launchd) uninstall() (Plan, error) { return Plan{l.unload(), {Remove: l.path()}}, nil }

func xmlText(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}
