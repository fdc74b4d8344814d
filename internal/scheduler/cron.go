package scheduler

import (
	"errors"
	"strings"

	"kebiao/internal/message"
)

// cron keeps the entry as one line of the user's crontab.
type cron struct{ System }

const (
	cronTimes = "* * * * * "
	// cronEnding spares the user a mail a minute, and marks the line. The shell takes the mark for a comment.
	cronEnding = " >/dev/null 2>&1 # " + entryName
)

func (cron) Name() string { return "cron" }

// table parts the crontab into kebiao's command and all the other lines.
func (c cron) table() (own Status, others string, err error) {
	listed, err := c.Run("", "crontab", "-l")
	// After any other failure, writing a table would lose the user's.
	if refusal, ok := errors.AsType[*Refusal](err); ok && (strings.Contains(refusal.Said, "no crontab for") || strings.Contains(refusal.Said, "can't open") && strings.Contains(refusal.Said, "No such file")) {
		return own, "", nil
	} else if err != nil {
		return own, "", message.SchedulerFailed.With("crontab -l", err.Error())
	}
	for line := range strings.Lines(string(listed)) {
		line = strings.TrimSuffix(line, "\n")
		if command, ours := strings.CutSuffix(line, cronEnding); ours && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			own = Status{true, strings.TrimPrefix(command, cronTimes)}
		} else {
			others += line + "\n"
		}
	}
	return own, others, nil
}

func (c cron) Status() (Status, error) {
	own, _, err := c.table()
	return own, err
}

func (c cron) install(command []string) (Plan, error) {
	for _, word := range command {
		// Crons differ in what they make of a backslash.
		if strings.Contains(word, `\`) {
			return nil, message.SchedulerOddPath.With(c.Name(), word)
		}
	}
	_, others, err := c.table()
	// To cron, a bare % ends the command.
	line := cronTimes + strings.ReplaceAll(joinWith(shellWord, command), "%", `\%`) + cronEnding
	return Plan{{Run: []string{"crontab", "-"}, Text: others + line + "\n"}}, err
}

func (c cron) uninstall() (Plan, error) {
	_, others, err := c.table()
	return Plan{{Run: []string{"crontab", "-"}, Text: others}}, err
}
