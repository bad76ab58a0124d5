package workspace

import (
	"werkbaum/internal/buffer"
	"werkbaum/internal/store"
)

// shippedKind is a plan that comes with the program.
type shippedKind struct {
	localKind
	d *document
	// before is the text on arrival, when it has not followed an update yet.
	before *buffer.Snapshot
}

func (k *shippedKind) arrived(v *visit) {
	k.before = k.d.buffer.Snapshot()
	k.d.loadSeen(v, nil)
}

func (k *shippedKind) granted(v *visit, ready func()) {
	k.d.loadSeen(v, k.before)
	ready()
}

// RestoreOriginal brings a shipped document's delivered text back, like
// RestoreVersion. Other documents fail with ErrNoSource.
func (w *Workspace) RestoreOriginal(done func(error)) {
	d, v := w.front, w.front.visit
	done = w.reply(done)
	original, ok := w.profile.Original(d.id)
	if !ok {
		done(ErrNoSource)
		return
	}
	d.writeInTurn(v, done, func(finish func(error)) {
		origin := store.Origin{Hash: store.Hash(original.Text)}
		d.replace(v, replacement{original.Text, origin, store.BeforeRestore, true}, finish)
	})
	w.publish()
}
