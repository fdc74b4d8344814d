// Package rotation reads the tables that say which experiment each lab group
// does in each week. Weeks, groups and topics may each run along either axis
// or fill the cells, and a second table may spell out the topics' codes.
package rotation

import (
	"strings"

	"kebiao/ingest"
	"kebiao/internal/notation"
	"kebiao/normalize/internal/lexicon"
	"kebiao/normalize/internal/outline"
)

// A Table is one course's rotation.
type Table struct {
	// Titles are the lines above it, the nearest first, and then what its sheet and its document are called.
	Titles []string
	Turns  []Turn
	Faults
	Pos ingest.Pos
	// chapter counts the titles and sheets before it.
	chapter int
}

// Faults are what a reader of the table should check.
type Faults struct {
	// Unread are the cells that name no week, and Unsure those that a recognizer doubted.
	Unread, Unsure []*outline.Text
	// Unexplained are the codes that its legend lacks.
	Unexplained []string
	// Suspension is the first cell that says 停课, which a topic cannot bring about.
	Suspension *outline.Text
}

// A Turn is what one group, or all, does in one week.
type Turn struct {
	// Week is 0 where only the date is printed. Until is set where that begins a run of days.
	Week                        int
	Date, Until                 notation.Date
	Group, Topic, Room, Teacher string
	// Course is what a column names, or else the titles.
	Course string
}

// words are matched against text that [lexicon.Reduce] has reduced.
type words = lexicon.Words

// MayMention is a quick test of whether text speaks of groups or experiments.
func MayMention(text string) bool {
	return len(text) < 120 && (strings.ContainsAny(text, "组組") && !strings.Contains(text, "组成") || strings.Contains(text, "轮") || isLabTitle(text) ||
		topicHeader(lexicon.Reduce(text)) || strings.Contains(text, "roup"))
}
