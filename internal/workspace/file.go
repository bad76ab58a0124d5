package workspace

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"werkbaum/internal/buffer"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// fileKind is a document whose truth is a file. The file is read and saved off
// the document's lane, so a slow drive never delays storing a keystroke.
type fileKind struct {
	localKind
	d *document
}

// reading is a file's content, compared with the text at the time.
type reading struct {
	theirs   *OutsideChange
	readOnly bool
	mine     *buffer.Snapshot
	same     bool
}

func readFile(path string, mine *buffer.Snapshot) (reading, error) {
	file, err := source.ReadFile(path)
	if err != nil {
		return reading{}, err
	}
	return reading{outsideOf(file.Text, file.Encoding), file.ReadOnly, mine, mine.String() == file.Text}, nil
}

// File is the document for the file at a path, which is restored if it was deleted.
func File(path string) Target {
	return Target{find: func(_ context.Context, profile *store.Profile) (found, error) {
		resolved, err := source.Resolve(path)
		if err != nil {
			return found{}, err
		}
		draft := store.Draft{ID: store.FileID(resolved)}
		draft.Meta = store.Meta{Name: filepath.Base(resolved), Named: true, Kind: store.File, Source: resolved}
		file, err := source.ReadFile(resolved)
		if errors.Is(err, fs.ErrNotExist) {
			return adoptKnown(profile, draft, err)
		}
		if err != nil {
			return found{}, err
		}
		draft.Text, draft.Origin = file.Text, outsideOf(file.Text, file.Encoding).origin
		doc, err := profile.Adopt(draft)
		return found{sight: sightOf(doc)}, err
	}}
}

func (k *fileKind) arrived(v *visit) {
	w := k.d.w
	go source.WatchFile(v.ctx, k.d.entry.Source, w.clock, func() { w.inbox.send(func() { k.recheck(v) }) })
}

func (k *fileKind) granted(v *visit, ready func()) { k.check(v, ready) }
func (k *fileKind) focus()                         { k.recheck(k.d.visit) }
func (k *fileKind) reopened(v *visit)              { k.recheck(v) }

func (k *fileKind) recheck(v *visit) {
	if v.ctx.Err() != nil {
		return
	}
	v.checks.request(func(checked func()) {
		k.d.inTurn(v, func(end func()) {
			k.check(v, func() {
				end()
				checked()
			})
		})
	})
}

// read looks at the file, and notes what it finds for the window to show.
func (k *fileKind) read(v *visit, then func(reading, error)) {
	path, mine := k.d.entry.Source, k.d.buffer.Snapshot()
	get(k.d.w, aside(), func() (reading, error) { return readFile(path, mine) }, func(now reading, err error) {
		v.sourceErr, v.readOnly = sameError(v.sourceErr, err), now.readOnly
		if err != nil || now.theirs.origin != k.d.origin {
			k.d.copied = nil // what was saved there is gone
		}
		then(now, err)
	})
}

// sameError keeps the earlier of two equal errors, so that the state does not change.
func sameError(earlier, later error) error {
	if earlier != nil && later != nil && earlier.Error() == later.Error() {
		return earlier
	}
	return later
}

// check acts on a change from outside. Call it in a turn.
func (k *fileKind) check(v *visit, end func()) {
	d := k.d
	k.read(v, func(now reading, err error) {
		savedAs := v.savedAs
		v.savedAs = store.Origin{}
		switch {
		case err != nil: // A question stands, since its text may now exist nowhere else.
		case v.mayWrite() != nil, d.following(v): // It is the holder's business.
		case now.theirs.origin == savedAs && !now.same: // The user has chosen already, even over earlier edits.
			k.take(v, now.theirs, end)
			return
		case now.theirs.origin.Hash == d.origin.Hash:
			v.outside = nil
		case now.same:
			v.outside = nil
			d.setOrigin(now.theirs.origin, now.mine)
		case d.pristine() && !d.outdated:
			k.take(v, now.theirs, end)
			return
		default:
			v.offer(now.theirs)
		}
		end()
	})
}

// take reloads unasked, and leaves it to the user if that fails.
func (k *fileKind) take(v *visit, theirs *OutsideChange, end func()) {
	k.d.takeSource(v, theirs, false, func(err error) {
		if err != nil {
			v.offer(theirs)
		}
		end()
	})
}

func (k *fileKind) reload(v *visit, done func(error)) {
	k.d.writeInTurn(v, done, func(finish func(error)) { k.revert(v, true, finish) })
}

// revert takes the file's text, whatever the edits. Call it in a turn.
func (k *fileKind) revert(v *visit, byUser bool, done func(error)) {
	v.holds++
	k.read(v, func(now reading, err error) {
		if v.holds--; err != nil {
			done(err)
			return
		}
		k.d.takeSource(v, now.theirs, byUser, done)
	})
}
