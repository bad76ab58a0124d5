package ui

import (
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
)

const noticeTime = 6 * time.Second

// notices is the line of text in the strip at the bottom. It shows a message
// for a moment, and otherwise its standing text, which is the nearest warning.
type notices struct {
	label    *kit.Label
	clock    clockwork.Clock
	timer    kit.Timer // runs while a message is shown
	standing string
	// changed is called when a message has come or gone.
	changed func()
}

func newNotices(clock clockwork.Clock) *notices {
	n := &notices{label: kit.NewLabel("", kit.Muted), clock: clock, changed: func() {}}
	n.label.Shrinks, n.label.TextSize = true, kit.SmallSize
	return n
}

// say tells that something was done.
func (n *notices) say(message string) { n.show(message, kit.Accent) }

// warn tells why something was not done.
func (n *notices) warn(message string) { n.show(message, kit.Warning) }

// refuse is warn for an error.
func (n *notices) refuse(err error) { n.warn(wording.Error(err)) }

func (n *notices) show(message string, tone kit.Tone) {
	n.clear()
	n.timer.Start(n.clock, noticeTime, n.showStanding)
	n.label.Set(message, tone)
	n.changed()
}

func (n *notices) showsMessage() bool { return n.timer.Running() }

// clear ends the message, if there is one.
func (n *notices) clear() {
	if n.showsMessage() {
		n.timer.Stop()
		n.showStanding()
	}
}

func (n *notices) showStanding() {
	n.label.Set(n.standing, kit.Muted)
	n.changed()
}

func (n *notices) setStanding(text string) {
	if n.standing = text; !n.showsMessage() {
		n.label.Set(text, kit.Muted)
	}
}
