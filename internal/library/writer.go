package library

import (
	"errors"
	"time"

	"werkbaum/internal/change"
	"werkbaum/internal/plain"
	"werkbaum/internal/store"
)

// ErrOvertaken refuses an unasked replacement after somebody else has written.
var ErrOvertaken = errors.New("the document has changed meanwhile")

// Stored is a document as the profile held it at one moment.
type Stored struct {
	store.Document
	// Pristine tells that the text is the one last read from or saved to its source.
	Pristine bool

	// The rest is as one Writer sees it.

	// Foreign tells that the text has changes which the writer's own lacks, and
	// ByWindow that somebody has typed the latest of them in another window.
	Foreign, ByWindow bool
	// Trail leads from the writer's text to this one, if a merge has made it.
	Trail *change.Trail
	// Overwritten is a new version with a text that lost against a later edit, or zero.
	Overwritten store.VersionID
}

func storedOf(doc store.Document) Stored {
	return Stored{Document: doc, Pristine: doc.Origin.Hash != "" && store.Hash(doc.Text) == doc.Origin.Hash}
}

// Writer stores the texts of one window, each of which was made from the one
// before. What others have stored meanwhile is merged in, and the window may go
// on with its own text for as long as it likes. When it takes the merged text,
// it starts a new Writer on that. One goroutine at a time may use a Writer.
type Writer struct {
	doc *Document
	run store.Run
	// base is the window's latest text that the stored one includes, and
	// revision the stored revision if that is exactly this text.
	base     string
	revision store.Revision
	// unsure is the text of a write that failed, and may be stored all the same.
	// If so, this run has written another revision than confirmed.
	unsure    *string
	confirmed store.Revision
	versions  uint64  // the VersionStamp that has been looked at
	original  Content // the source's text, once known, which spares hashing each text
}

// Writer starts on a stored text, or on one that is not stored yet. It does not block.
func (d *Document) Writer(start Stored) *Writer {
	w := &Writer{doc: d, run: store.NewRun(), base: start.Text, revision: start.Revision, versions: start.VersionStamp}
	if start.Pristine {
		w.original = Content{Text: start.Text, Origin: start.Origin}
	}
	return w
}

// Draft is a window's text, with what the window knew when it was made.
type Draft struct {
	Text string
	// Meta makes the document anew if it has no file in the profile.
	Meta store.Meta
	// Source is set if the window has learned what the file or address holds.
	Source *Content
	// Revives is the tombstone that the user was shown before editing; see store.Write.
	Revives time.Time
	// Deleted has the text end up behind a tombstone.
	Deleted bool
}

func (d Draft) write() store.Write {
	write := store.Write{Text: d.Text, Revives: d.Revives, Label: labelFor(d.Meta, d.Text)}
	if d.Source != nil {
		write.Origin, write.OriginText = &d.Source.Origin, d.Source.Text
	}
	return write
}

// Write stores a text, merged with what others have stored. Where they collide
// this one wins, and the other is kept as a version. After an error, repeat it
// with this text or a later one.
func (w *Writer) Write(draft Draft) (Stored, error) {
	write, now := draft.write(), Stored{}
	write.Run, write.Create, now.Text = w.run, &draft.Meta, draft.Text
	if w.unsure == nil {
		write.Base = w.revision
	}
	// A shared document's text is only a cache, and its server does the merging.
	if own := write; !w.doc.Can().Sync {
		write.Rebase = func(stored store.Document) (store.Write, error) {
			var merged store.Write
			merged, now.Trail = w.merge(own, stored)
			merged.Label = labelFor(stored.Meta, merged.Text)
			now.Text, now.ByWindow = merged.Text, stored.Text != w.base && w.isOtherWindow(stored.Run)
			return merged, nil
		}
	}
	written, err := w.doc.profile.Write(w.doc.ID, write)
	if err != nil {
		if w.unsure == nil {
			w.unsure = &draft.Text
		}
		return Stored{}, err
	}
	now.Entry, now.Foreign = written.Entry, now.Text != draft.Text
	w.base, w.revision, w.unsure, w.confirmed = draft.Text, written.Revision, nil, written.Revision
	if now.Foreign {
		w.revision = 0
	}
	if draft.Deleted {
		now.Entry, err = w.doc.profile.Delete(w.doc.ID)
	}
	return w.completed(now), err
}

// merge runs inside the transaction, and returns the write that joins both texts.
func (w *Writer) merge(write store.Write, stored store.Document) (_ store.Write, trail *change.Trail) {
	if w.unsure != nil && stored.Run == w.run && stored.Revision != w.confirmed {
		w.base, w.confirmed = *w.unsure, stored.Revision
	}
	own := write.Text
	w.unsure, write.Base = &own, stored.Revision
	if stored.Text != w.base && !isErased(stored) {
		merge := change.MergeTyping
		if stored.Run == "" {
			merge = change.Merge
		}
		merged := merge(w.base, own, stored.Text)
		trail = merged.Trail(merged.All(change.Ours))
		if write.Text = trail.After; len(merged.Conflicts) > 0 {
			write.Keep = store.Overwritten
		}
		if plain.CheckLimits(write.Text) != nil {
			write.Text, write.Keep, trail = own, store.Overwritten, nil
		}
	}
	if write.Text == stored.Text && stored.Run == w.run {
		write.Base = 0 // The store then commits again, so that it is surely durable.
	}
	return write, trail
}

func (w *Writer) isOtherWindow(run store.Run) bool { return run != "" && run != w.run }

// isErased holds even after a version was added, which clears the store's flag.
func isErased(doc store.Document) bool {
	return doc.Erased || doc.Deleted() && doc.Text == "" && doc.Run == ""
}

// Look tells what the profile holds now. If the document's file cannot be read,
// the entry that says so comes with the error.
func (w *Writer) Look() (Stored, error) {
	entry, found := w.doc.profile.Entry(w.doc.ID)
	switch {
	case !found:
		return Stored{}, store.ErrNotFound
	case entry.State != store.Readable:
		return Stored{Document: store.Document{Entry: entry}}, entry.Problem
	case entry.Revision == w.revision || w.doc.Can().Sync:
		return w.completed(Stored{Document: store.Document{Entry: entry, Text: w.base}}), nil
	}
	return w.compared(w.doc.profile.Load(w.doc.ID))
}

// LookAsHolder is Look for a window that has just got the lock. A shipped
// document that nobody has changed first follows the program's update.
func (w *Writer) LookAsHolder() (Stored, error) {
	if w.doc.Can().Sync {
		return w.Look()
	}
	return w.compared(w.doc.profile.LoadLocked(w.doc.ID))
}

func (w *Writer) compared(doc store.Document, err error) (Stored, error) {
	if err != nil {
		return Stored{}, err
	}
	doc.Erased = isErased(doc)
	foreign := doc.Revision != w.revision && !doc.Erased
	return w.completed(Stored{Document: doc, Foreign: foreign, ByWindow: foreign && w.isOtherWindow(doc.Run)}), nil
}

// completed fills in Pristine and Overwritten.
func (w *Writer) completed(now Stored) Stored {
	if now.Origin.Hash != w.original.Origin.Hash && storedOf(now.Document).Pristine {
		w.original = Content{Text: now.Text, Origin: now.Origin}
	}
	now.Pristine = now.Origin.Hash != "" && now.Origin.Hash == w.original.Origin.Hash && now.Text == w.original.Text
	if now.VersionStamp == w.versions {
		return now
	}
	versions, err := w.doc.Versions()
	for _, version := range versions {
		if version.Reason == store.Overwritten && uint64(version.ID) > w.versions {
			now.Overwritten = max(now.Overwritten, version.ID)
		}
	}
	if err == nil {
		w.versions = now.VersionStamp
	}
	return now
}

// Replacement is a whole text that takes the place of a window's.
type Replacement struct {
	Draft
	// Present is the window's text, which is kept as a version for the reason Keep.
	Present string
	Keep    store.Reason
	// Missing is set if the document has no file in the profile, which the version needs.
	Missing bool
	// Unasked has it fail with ErrOvertaken rather than replace what others have stored.
	Unasked bool
}

// Replace keeps the window's text as a version, and stores another. Start a new
// Writer on the result. The text belongs to no run, since nobody typed it.
func (w *Writer) Replace(next Replacement) (Stored, error) {
	if next.Missing {
		if _, err := w.Write(Draft{Text: next.Present, Meta: next.Meta, Deleted: next.Unasked}); err != nil {
			return Stored{}, err
		}
	}
	if next.Present != next.Text && next.Present != "" {
		if err := w.doc.Keep(next.Present, next.Keep); err != nil {
			return Stored{}, err
		}
	}
	write := next.write()
	write.Base = w.revision
	write.Rebase = func(stored store.Document) (store.Write, error) {
		write := next.write()
		write.Base = stored.Revision
		switch {
		case stored.Text == next.Present, stored.Text == w.base, isErased(stored), w.doc.Can().Sync:
		case next.Unasked:
			return write, ErrOvertaken
		default:
			write.Keep = store.Overwritten
		}
		return write, nil
	}
	written, err := w.doc.profile.Write(w.doc.ID, write)
	if err != nil {
		return Stored{}, err
	}
	return storedOf(store.Document{Entry: written.Entry, Text: next.Text}), nil
}

// Keep adds a text to the earlier versions.
func (d *Document) Keep(text string, reason store.Reason) error {
	_, err := d.profile.AddVersion(d.ID, text, reason)
	return err
}
