package docsync

import "werkbaum/internal/store"

// Stance is a window's relation to a document's text.
type Stance int

// The stances.
const (
	// Listed: the document is not in front.
	Listed Stance = iota
	// Following: it is in front, and the window has no edits of its own. It
	// asks, only views, or edits anyway and has not typed yet.
	Following
	// Editing: it is in front, and the text is the window's own.
	Editing
)

// Known is what a window knows of a document.
type Known struct {
	// Entry is the last one that the window read or got from a write; for the
	// document in front, the one that its text belongs to. It is zero if the
	// window has never heard of the document.
	Entry  store.Entry
	Stance Stance
	// Run is the window's own, so that its writes in flight mean nothing.
	Run store.Run
}

// Change is a set of consequences.
type Change uint

// For the list.
const (
	Added       Change = 1 << iota // created or restored
	Removed                        // deleted, and not in front
	Renamed                        // the name follows, and the title if it is in front
	NewPreview                     // the preview follows
	NewState                       // the file has become busy, damaged or newer, or readable again
	NewVersions                    // read the versions again when they are shown
	NewOrigin                      // another window has saved or reloaded it

	// For the document in front.

	DeletedElsewhere // the text stays under the caret
	Revived          // "deleted elsewhere" ends
	FollowText       // load the text and show it
	EditedElsewhere  // the text stays, and the window warns
)

// Has reports whether c includes any of the given consequences.
func (c Change) Has(some Change) bool { return c&some != 0 }

// Meaning says what follows from the difference between what a window knows and
// what a document's file holds, as store.Profile.Entry returns it. A file that
// has vanished counts as deleted.
func Meaning(known Known, stored store.Entry, found bool) Change {
	before := known.Entry
	listed := before.ID != "" && !before.Deleted()
	inFront := known.Stance != Listed
	if !found {
		return when(listed && inFront, DeletedElsewhere) | when(listed && !inFront, Removed)
	}
	change := when(before.ID != "" && stored.State != before.State, NewState)
	if stored.State != store.Readable {
		return change | when(before.ID == "" && !stored.Deleted(), Added)
	}
	switch {
	case !listed && !stored.Deleted():
		change |= Added | when(inFront && before.Deleted(), Revived)
	case inFront && stored.Deleted() && !stored.DeletedAt.Equal(before.DeletedAt):
		change |= DeletedElsewhere
	case listed && stored.Deleted():
		change |= Removed
	}
	if before.ID == "" || stored.Deleted() && !inFront {
		return change
	}
	return change | details(before, stored) | textChange(known, stored)
}

func details(before, stored store.Entry) Change {
	return when(stored.Name != before.Name, Renamed) |
		when(stored.Preview != before.Preview, NewPreview) |
		when(stored.VersionStamp != before.VersionStamp, NewVersions) |
		when(stored.Origin != before.Origin, NewOrigin)
}

func textChange(known Known, stored store.Entry) Change {
	own := known.Run != "" && stored.Run == known.Run
	// A live document's source is its feed, and erasing must not blank a window.
	if stored.Revision == known.Entry.Revision || own || stored.Kind == store.Live || stored.Erased {
		return 0
	}
	return when(known.Stance == Following, FollowText) | when(known.Stance == Editing, EditedElsewhere)
}

func when(condition bool, change Change) Change {
	if condition {
		return change
	}
	return 0
}
