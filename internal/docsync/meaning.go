package docsync

import "werkbaum/internal/store"

// Change is a set of things that have happened to a document.
type Change uint

// What can happen. Whether the text is somebody else's, a library.Writer tells.
const (
	Added       Change = 1 << iota // created or restored
	Removed                        // deleted, or its file has vanished
	Renamed                        // the name follows, and the title if it is in front
	NewPreview                     // the preview follows
	NewState                       // the file has become busy, damaged or newer, or readable again
	NewVersions                    // read the versions again when they are shown
	NewOrigin                      // it was saved or reloaded, so compare it with its source again

	// InList are the changes that the list of documents shows.
	InList = Added | Removed | Renamed | NewPreview | NewState
)

// Has reports whether c includes any of the given changes.
func (c Change) Has(some Change) bool { return c&some != 0 }

// Meaning says what lies between the entry that a window knows and the one that
// a document's file holds. The zero entry stands for no file.
func Meaning(known, stored store.Entry) Change {
	wasListed, isListed := known.ID != "" && !known.Deleted(), stored.ID != "" && !stored.Deleted()
	change := when(isListed && !wasListed, Added) | when(wasListed && !isListed, Removed)
	switch {
	case known.ID == "" || stored.ID == "":
		return change
	case stored.State != store.Readable:
		return when(stored.State != known.State, NewState)
	}
	return change |
		when(stored.State != known.State, NewState) |
		when(stored.Name != known.Name, Renamed) |
		when(stored.Preview != known.Preview, NewPreview) |
		when(stored.VersionStamp != known.VersionStamp, NewVersions) |
		when(stored.Origin != known.Origin, NewOrigin)
}

func when(condition bool, change Change) Change {
	if condition {
		return change
	}
	return 0
}
