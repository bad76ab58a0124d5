package workspace

import (
	"werkbaum/internal/lock"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// State is all that a window shows about the document in front, but its text.
// It is a plain value that can be compared.
type State struct {
	ID   string
	Name string
	Kind store.Kind
	// Source is the file's path or the address, without a password.
	Source string

	// Opening is set for the moment in which the text or the right to edit it is
	// about to change. Edits are refused: hold keys back, and replay them if the
	// state that follows is Editable.
	Opening bool
	Access  Access
	// Holder has the lock, if this window is waiting for it.
	Holder lock.Holder

	DeletedElsewhere bool
	// EditedElsewhere warns of a second writer; OtherVersion leads to its text.
	EditedElsewhere bool

	Storage Storage
	// StorageErr is the cause of NotSaved, and NotSavedID and NotSavedName the
	// document: the one in front, or else one that was left all the same.
	StorageErr               error
	NotSavedID, NotSavedName string
	// ProfileErr is the latest failure to write settings, order or marks, or to
	// clear out expired documents. No text is in danger.
	ProfileErr error

	// Modified tells that the text differs from its file, URL or shipped
	// original. For a file: the file lacks the latest edits.
	Modified bool
	// SourceErr is why the file could not be read (fs.ErrNotExist if it is
	// missing) or why the latest fetch failed.
	SourceErr error
	// ReadOnly tells that Save would be refused by the file's permissions.
	ReadOnly bool
	Fetching bool
	// Outside awaits KeepMine or TakeTheirs, if it is not nil.
	Outside *OutsideChange
	// Seen is the baseline of the yellow glow; nil where there is none.
	Seen *Seen

	// Sharing is zero unless the document is shared.
	Sharing  Sharing
	Stranded Stranded
}

// Editable reports whether the buffer accepts an edit now.
func (s State) Editable() bool { return !s.Opening && s.Access.mayEdit() }

// Storage says whether the profile has all that was typed.
type Storage int

// The states of storing.
const (
	Stored   Storage = iota // durably
	Storing                 // a write is on its way
	NotSaved                // the latest write failed, and is being retried
)

// Title is the one state that the window's title names.
type Title int

// The states of the title.
const (
	TitlePlain Title = iota
	TitleOpenElsewhere
	TitleViewOnly
	TitleEditedElsewhere
	TitleDeletedElsewhere
	TitleNotSaved
)

// Title picks the most pressing state.
func (s State) Title() Title {
	switch {
	case s.Access == Asking:
		return TitleOpenElsewhere
	case s.Storage == NotSaved:
		return TitleNotSaved
	case s.DeletedElsewhere:
		return TitleDeletedElsewhere
	case s.Access == Viewing:
		return TitleViewOnly
	case s.EditedElsewhere:
		return TitleEditedElsewhere
	}
	return TitlePlain
}

// State returns the present state; after Shutdown, the last one.
func (w *Workspace) State() State {
	if w.stopped {
		return w.published
	}
	d, v := w.front, w.front.visit
	state := State{
		ID: d.id, Name: d.entry.Name, Kind: d.entry.Kind, Source: d.entry.Source,
		Opening: d.opening(), Access: v.access, Holder: v.holder,
		DeletedElsewhere: d.deletedElsewhere(),
		EditedElsewhere:  v.contested,
		ProfileErr:       w.settings.err,
		Modified:         d.origin.Hash != "" && !d.pristine(),
		SourceErr:        v.sourceErr, ReadOnly: v.readOnly, Fetching: v.fetches > 0,
		Outside: v.outside, Seen: v.seen,
		Sharing: w.sharing(), Stranded: w.stranded(),
	}
	if state.Kind != store.File {
		state.Source = source.Redacted(state.Source)
	}
	if failing := w.failing(); failing != nil {
		state.Storage, state.StorageErr = NotSaved, failing.storeErr
		state.NotSavedID, state.NotSavedName = failing.id, failing.entry.Name
	} else if d.dirty() {
		state.Storage = Storing
	}
	return state
}

// failing returns a document whose writes fail, the one in front if it is one.
func (w *Workspace) failing() *document {
	if w.front.storeErr != nil {
		return w.front
	}
	var first *document
	for _, d := range w.documents {
		if d.storeErr != nil && d.atRisk() && (first == nil || d.id < first.id) {
			first = d
		}
	}
	return first
}
