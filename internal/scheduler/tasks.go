package scheduler

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"kebiao/internal/message"
)

// taskScheduler keeps the entry as a task that runs while the user is logged on, which needs no administrator.
type taskScheduler struct{ System }

// taskDefinition runs on batteries too, which a task does not by default. A
// headless conhost keeps a console window from flashing up every minute.
const taskDefinition = `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>` + description + `</Description>
  </RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition>
        <Interval>PT1M</Interval>
      </Repetition>
      <StartBoundary>2026-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author">
      <UserId>%s</UserId>
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT10M</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>%%SystemRoot%%\System32\conhost.exe</Command>
      <Arguments>` + headless + `%s</Arguments>
    </Exec>
  </Actions>
</Task>
`

const headless = "--headless "

func (taskScheduler) Name() string { return "schtasks" }

// task includes the user's name, since all users of a machine share one list of tasks.
func (t taskScheduler) task() string {
	return entryName + "-" + t.User[strings.LastIndex(t.User, `\`)+1:]
}

func (t taskScheduler) Status() (Status, error) {
	listed, err := t.Run("", "schtasks", "/Query", "/TN", t.task(), "/XML")
	// Its words for a missing task depend on the language of Windows. Wine has none, and does not fail.
	if _, refused := errors.AsType[*Refusal](err); refused || err == nil && len(listed) == 0 {
		return Status{}, nil
	} else if err != nil {
		return Status{}, message.SchedulerFailed.With("schtasks /Query", err.Error())
	}
	var task struct {
		Description string `xml:"RegistrationInfo>Description"`
		Arguments   string `xml:"Actions>Exec>Arguments"`
	}
	decoder := xml.NewDecoder(strings.NewReader(decodeConsole(listed)))
	// The text declares UTF-16 whatever it is in.
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if decoder.Decode(&task) != nil || !strings.HasPrefix(task.Description, entryName+":") {
		return Status{}, message.SchedulerForeign.With(t.task())
	}
	return Status{true, strings.TrimPrefix(task.Arguments, headless)}, nil
}

func (t taskScheduler) install(command []string) (Plan, error) {
	line := joinWith(windowsWord, command)
	// Task Scheduler expands %NAME%, and has no way to escape it.
	if strings.Count(line, "%") > 1 {
		return nil, message.SchedulerOddPath.With(t.Name(), line)
	}
	_, err := t.Status()
	file := filepath.Join(t.Temp, entryName+"-"+rand.Text()[:8]+".xml")
	return Plan{
		{Write: file, Text: fmt.Sprintf(taskDefinition, xmlText(t.UserID), xmlText(line)), wide: true},
		{Run: []string{"schtasks", "/Create", "/TN", t.task(), "/XML", file, "/F"}},
		{Remove: file, mayFail: true},
	}, err
}

func (t taskScheduler) uninstall() (Plan, error) {
	return Plan{{Run: []string{"schtasks", "/Delete", "/TN", t.task(), "/F"}}}, nil
}

// windowsWord quotes a path or a flag, neither of which can hold a quote. Backslashes before the closing one are doubled.
func windowsWord(word string) string {
	if word != "" && !strings.ContainsAny(word, " \t") {
		return word
	}
	return `"` + word + word[len(strings.TrimRight(word, `\`)):] + `"`
}

func encodeWide(text string) (data []byte) {
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return data
}

// decodeConsole reads what a program printed, which on Windows is UTF-16 or, in China, GBK.
func decodeConsole(data []byte) string {
	if wide, marked := bytes.CutPrefix(data, []byte{0xFF, 0xFE}); marked || len(data) > 1 && data[1] == 0 {
		units := make([]uint16, len(wide)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(wide[2*i:])
		}
		return string(utf16.Decode(units))
	}
	if !utf8.Valid(data) {
		// This decoder replaces what it cannot read, and never fails.
		data, _ = simplifiedchinese.GBK.NewDecoder().Bytes(data)
	}
	return string(data)
}
