package workspace

import "werkbaum/internal/store"

// kind is what a kind of document adds to being stored in the profile. Each
// document has a value of its own, and all methods run on the owner.
type kind interface {
	// arrived is called when the document comes to the front. What it starts
	// must end with the visit's context.
	arrived(v *visit)
	// granted is called in a turn, when the window gets the lock or needs none.
	// Keys wait until it calls ready.
	granted(v *visit, ready func())
	// left is called when the document has left the front.
	left()
	// changed is called for each text that goes to the profile. What it returns, if
	// anything, runs on the lane before that write, and fails it.
	changed() (storeFirst func() error)
	// focus is called when the window gains the focus.
	focus()
	// reopened is called when the user opens the document that is in front.
	reopened(v *visit)
	// reload replaces the text by the source's, at the user's request.
	reload(v *visit, done func(error))
}

func kindOf(d *document, first sight) kind {
	switch first.Kind {
	case store.File:
		return &fileKind{d: d}
	case store.URL:
		return &urlKind{d: d}
	case store.Live:
		return newLiveKind(d, first)
	case store.Shipped:
		return &shippedKind{d: d}
	}
	return localKind{}
}

// localKind has no source. The other kinds embed it for what they do not need.
type localKind struct{}

func (localKind) arrived(*visit)                    {}
func (localKind) granted(_ *visit, ready func())    { ready() }
func (localKind) left()                             {}
func (localKind) changed() func() error             { return nil }
func (localKind) focus()                            {}
func (localKind) reopened(*visit)                   {}
func (localKind) reload(_ *visit, done func(error)) { done(ErrNoSource) }

// Reload replaces the text by what its file or URL holds now. Edits are kept as
// a version first, and it can be undone. A shared document reconnects instead.
// Other kinds fail with ErrNoSource.
func (w *Workspace) Reload(done func(error)) {
	w.front.kind.reload(w.front.visit, w.reply(done))
	w.publish()
}
