package library

// This file decides what becomes of a window's text when its file or address has changed.

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/change"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Fetch reads what a document's file or address holds now, or a shipped one's
// original. A local document fails with ErrNoSource.
func (d *Document) Fetch(ctx context.Context) (Content, error) { return d.kind.fetch(ctx) }

// Watch calls touched whenever the document's file may have changed, until ctx ends.
func (d *Document) Watch(ctx context.Context, clock clockwork.Clock, touched func()) {
	source.WatchFile(ctx, d.kind.Path(), clock, touched)
}

// Comparison is how a source stands to a window's text.
type Comparison struct {
	Theirs Content
	// Changed tells that the source no longer holds what the window knew.
	Changed bool
	// Text has the changes of both sides, unless there is a Question.
	Text     string
	Trail    *change.Trail // to Text, if a merge has made it
	Question *Question
}

// Question is two texts of which the user must say how they are joined. It is immutable.
type Question struct {
	Mine, Theirs string
	// Merged lists the nodes in conflict. It is nil if the text from which both
	// started is not known, and then one whole text wins.
	Merged *change.Merged
	// By is who made the other text, if that is known.
	By string
}

// Compare merges what the source holds into a window's text. Known is what it
// held before, of which the Text may be missing. Without fetched, it reads the source.
func (d *Document) Compare(ctx context.Context, mine string, known Content, fetched *Content) (now Comparison, err error) {
	if fetched != nil {
		now.Theirs = *fetched
	} else if now.Theirs, err = d.Fetch(ctx); err != nil {
		return now, err
	}
	if now.Theirs.Origin.Hash == known.Origin.Hash {
		return now, nil
	}
	base, found := d.baseText(known, mine)
	if fetched == nil {
		if now.Theirs, err = d.whenWritten(ctx, base, now.Theirs); err != nil {
			return now, err
		}
	}
	now.Changed, now.Text = now.Theirs.Origin.Hash != known.Origin.Hash, now.Theirs.Text
	switch theirs := now.Theirs.Text; {
	case !now.Changed, mine == theirs, found && mine == base:
	case !found && d.isOrigin(now.Theirs):
		now.Changed = false // Another window has saved it, and this one is about to hear of that.
	case !found:
		now.Question = &Question{Mine: mine, Theirs: theirs}
	default:
		merged := change.Merge(base, mine, theirs)
		now.Trail = merged.Trail(merged.All(change.Ours))
		if now.Text = now.Trail.After; len(merged.Conflicts) > 0 {
			now.Question = &Question{Mine: mine, Theirs: theirs, Merged: merged}
		}
	}
	return now, nil
}

func (d *Document) isOrigin(content Content) bool {
	entry, _ := d.profile.Entry(d.ID)
	return entry.Origin.Hash == content.Origin.Hash
}

// baseText finds the text that the source held, and from which both sides started.
func (d *Document) baseText(known Content, mine string) (text string, found bool) {
	for _, text := range []string{known.Text, mine} {
		if store.Hash(text) == known.Origin.Hash {
			return text, true
		}
	}
	text, _, _ = d.profile.OriginText(d.ID) // Without it the user is asked, which loses nothing.
	return text, store.Hash(text) == known.Origin.Hash
}

// WriteTime is how long a program may take between emptying a file and filling it again.
const WriteTime = 1500 * time.Millisecond

// whenWritten waits while a file looks half written: it has lost its end or
// much of its size, and was touched only a moment ago.
func (d *Document) whenWritten(ctx context.Context, before string, now Content) (Content, error) {
	const pause, longest = 50 * time.Millisecond, 4 * WriteTime
	cutShort := func() bool {
		lost := len(before) - len(now.Text)
		return IsLargeDeletion(len(before), lost) || lost > 0 && strings.HasPrefix(before, now.Text)
	}
	for start := time.Now(); cutShort() && time.Since(start) < longest; {
		info, err := os.Stat(d.kind.Path())
		// Another computer's clock may date the file a little ahead.
		if err != nil || time.Since(info.ModTime()).Abs() >= WriteTime {
			return now, nil
		}
		select {
		case <-ctx.Done():
			return now, ctx.Err()
		case <-time.After(pause):
		}
		if now, err = d.Fetch(ctx); err != nil {
			return now, err
		}
	}
	return now, nil
}

// All returns the choices by which one side wins everything.
func (q *Question) All(winner change.Side) []change.Side {
	if q.Merged == nil {
		return []change.Side{winner}
	}
	return q.Merged.All(winner)
}

// Answer returns the text in which choices[i] wins conflict i. Present is the
// window's text by now: what was typed since the question was put stays.
func (q *Question) Answer(choices []change.Side, present string) string {
	switch {
	case q.Merged == nil && slices.Contains(choices, change.Theirs):
		return q.Theirs
	case q.Merged == nil:
		return present
	}
	return change.Merge(q.Mine, present, q.Merged.Resolve(choices)).Text(change.Ours)
}
