package stress

import (
	"cmp"
	"fmt"
	"os"
	"strings"
)

// eventKind is what a line of the journal says. An intention is written before
// the deed and a result after it, so a kill between the two claims too little,
// never too much.
type eventKind string

const (
	editing     eventKind = "editing"   // is about to turn the root parent into token
	confirmed   eventKind = "confirmed" // the window showed token as stored
	added       eventKind = "added"     // the window showed the item token as stored
	dropping    eventKind = "dropping"  // is about to remove the item token
	versioned   eventKind = "versioned" // taking a version of token succeeded
	editsAnyway eventKind = "anyway"
	scripted    eventKind = "scripted" // a script's edit succeeded

	held    eventKind = "held"    // has the document's lock
	leaving eventKind = "leaving" // may let go of it from now on

	deleting eventKind = "deleting"
	deleted  eventKind = "deleted"
	reviving eventKind = "reviving" // restores, or types after "deleted elsewhere"
	revived  eventKind = "revived"  // that is over, with whatever result

	looking    eventKind = "looking"
	seenListed eventKind = "listed" // the look found no tombstone

	dying eventKind = "dying" // the test is about to end the window
	dead  eventKind = "dead"
)

type event struct {
	window        string
	kind          eventKind
	doc           string
	token, parent string
}

// journal is one file to which all processes append, so its lines are in the
// order of time. It is unbuffered, and so survives a kill.
type journal struct{ file *os.File }

func openJournal(path string) (*journal, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	return &journal{file}, err
}

// lineSize divides a page, because a kill can cut a write short where a page ends.
const lineSize = 128

func (j *journal) add(e event) {
	line := fmt.Sprint(e.window, " ", e.kind, " ", cmp.Or(e.doc, "-"), " ", cmp.Or(e.token, "-"), " ", cmp.Or(e.parent, "-"))
	if _, err := fmt.Fprintf(j.file, "%-*s\n", lineSize-1, line); err != nil {
		panic(err)
	}
}

func readJournal(path string) (events []event, err error) {
	content, err := os.ReadFile(path)
	for line := range strings.Lines(string(content)) {
		f := strings.Fields(line)
		if len(f) != 5 {
			return nil, fmt.Errorf("journal line %d: %q", len(events)+1, line)
		}
		events = append(events, event{f[0], eventKind(f[1]), f[2], f[3], f[4]})
	}
	return events, err
}

func countEvents(events []event) map[eventKind]int {
	counts := map[eventKind]int{}
	for _, e := range events {
		counts[e.kind]++
	}
	return counts
}
