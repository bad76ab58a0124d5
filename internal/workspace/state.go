package workspace

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/change"
	"werkbaum/internal/library"
	"werkbaum/internal/lock"
	"werkbaum/internal/store"
)

// State is all that a window shows about the document in front, but its text.
// It is a plain value that can be compared.
type State struct {
	ID   string
	Name string
	// Kind is only to be named. Can tells what may be done with it.
	Kind store.Kind
	Can  library.Abilities
	// Source is the file's path, or the host of the address or server.
	Source string

	// Opening is set for the moment in which the text or the right to edit it is
	// about to change. Edits are refused: hold keys back, and replay them if the
	// state that follows is Editable.
	Opening bool
	Access  Access
	// Holder has the lock, if this window is waiting for it.
	Holder lock.Holder
	// Unwritable is the cause of the access Reading.
	Unwritable error

	DeletedElsewhere bool
	// EditedElsewhere tells that another window edits it too. Their edits merge.
	EditedElsewhere bool
	// Overwritten warns that two writers have changed the same thing. The later
	// one has won, and this version has the other's text.
	Overwritten store.VersionID
	// Incoming is the latest change from outside. Each is a new pointer.
	Incoming *Incoming

	Storage Storage
	// StorageErr is the cause of NotSaved, and NotSavedID and NotSavedName the
	// document: the one in front, or else one that was left all the same.
	StorageErr               error
	NotSavedID, NotSavedName string
	// GaveWay counts the automatic versions that were removed from a full disk.
	GaveWay int
	// Rescued offers a text that an earlier window could not store, unless it is zero.
	Rescued library.Rescued
	// ProfileErr is the latest failure to write settings, order or marks, or to
	// clear out expired documents. No text is in danger.
	ProfileErr error

	// Modified tells that the text differs from its file, address or shipped original.
	Modified bool
	// SourceErr is why the file could not be read (fs.ErrNotExist if it is
	// missing) or why the latest fetch failed.
	SourceErr error
	// ReadOnly tells that Save would be refused by the file's permissions.
	ReadOnly bool
	Fetching bool
	// Question awaits Settle, KeepMine or TakeTheirs, if it is not nil.
	Question *Question
	// Seen is the baseline of the yellow glow; nil where there is none.
	Seen *Seen

	// Sharing is zero unless the document is shared.
	Sharing  Sharing
	Stranded Stranded
}

// Question is a change of the file, the address or the shared plan that collides with this window's edits.
type Question = library.Question

// Seen is a plan as it was when it was last marked as seen.
type Seen = library.Seen

// Incoming is what a merge or a reload has changed. It is immutable.
type Incoming struct {
	Difference *change.Difference
	// Text is the one that the difference leads to.
	Text *buffer.Snapshot
	// By is who made the change, if that is known.
	By string
}

// Editable reports whether the buffer accepts an edit now.
func (s State) Editable() bool { return !s.Opening && s.Access.mayEdit() }

// Unsaved reports whether the document's file lacks the latest edits.
func (s State) Unsaved() bool { return s.Can.Save && s.Modified }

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
	TitleModified // the file lacks the latest edits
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
	case s.Access == Viewing, s.Access == Reading:
		return TitleViewOnly
	case s.EditedElsewhere:
		return TitleEditedElsewhere
	case s.Unsaved():
		return TitleModified
	}
	return TitlePlain
}

func (m *machine) state() State {
	f, d := m.front, m.front.doc
	state := State{
		ID: d.ID, Name: d.entry.Name, Kind: d.Kind, Can: d.Can(), Source: library.Where(d.Meta),
		Opening: f.keysWait(), Access: f.access, Holder: f.holder, Unwritable: f.unwritable,
		// While it is being deleted or moved from here, the tombstone is this window's own.
		DeletedElsewhere: d.gone() && m.opening == nil && !d.doing(removing),
		EditedElsewhere:  f.editedElsewhere, Overwritten: f.overwritten, Incoming: f.incoming,
		GaveWay: m.gaveWay, ProfileErr: m.profileErr,
		Modified: d.modified(), SourceErr: f.sourceErr, ReadOnly: f.readOnly, Fetching: f.fetches > 0,
		Seen: f.seen, Sharing: d.shared.sharing(), Stranded: m.stranded(),
	}
	if f.question != nil {
		state.Question = f.question.Question
	} else if d.shared != nil {
		state.Question = d.shared.question
	}
	if len(m.rescued) > 0 {
		state.Rescued = m.rescued[0]
	}
	if failing := m.failing(); failing != nil {
		state.Storage, state.StorageErr = NotSaved, failing.storeErr
		state.NotSavedID, state.NotSavedName = failing.ID, failing.entry.Name
	} else if d.dirty() {
		state.Storage = Storing
	}
	return state
}

// failing returns a document whose writes fail, the one in front if it is one.
func (m *machine) failing() (first *document) {
	if m.front.doc.storeErr != nil {
		return m.front.doc
	}
	for _, d := range m.documents {
		if d.storeErr != nil && d.atRisk() && (first == nil || d.ID < first.ID) {
			first = d
		}
	}
	return first
}
