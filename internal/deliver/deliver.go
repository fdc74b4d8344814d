// Package deliver brings a notice to the user: on the desktop, through a
// command, or by a webhook. The notice's text never passes through a shell.
package deliver

import (
	"context"
	"strings"
	"time"
)

// Timeout is the longest that a delivery or a user's command may take.
const Timeout = 30 * time.Second

// A Notice is one reminder.
type Notice struct {
	// ID stays the same when a delivery is tried again.
	ID string `json:"id"`
	// Kind is briefing, lesson, moment or test.
	Kind  string    `json:"kind"`
	Due   time.Time `json:"due"`
	Title string    `json:"title"`
	Body  string    `json:"body"`
}

// Text returns the title and the body.
func (n Notice) Text() string { return strings.TrimSpace(n.Title + "\n" + n.Body) }

// A Channel is one way to the user.
type Channel interface {
	// Name is desktop, command or webhook.
	Name() string
	Send(context.Context, Notice) error
}
