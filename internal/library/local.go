package library

import (
	"cmp"
	"context"
	"errors"
	"time"

	"werkbaum/internal/lock"
	"werkbaum/internal/notation"
	"werkbaum/internal/store"
)

// local is a document that exists only in the profile. The kinds that keep
// their working text there embed it.
type local struct{}

func (local) abilities() Abilities                   { return Abilities{Move: true} }
func (local) Path() string                           { return "" }
func (local) fetch(context.Context) (Content, error) { return Content{}, ErrNoSource }
func (local) mark(context.Context) error             { return nil }

func (local) rename(_ context.Context, d *Document, name string) error {
	_, err := d.profile.Rename(d.ID, name)
	return err
}

func (local) remove(d *Document) error {
	_, err := d.profile.Delete(d.ID)
	return err
}

// rewrite takes no lock, since a window merges what it finds stored. If another
// write comes first, the change is made again inside the transaction, so that
// even a window that is typed in without a pause cannot keep it waiting.
func (local) rewrite(ctx context.Context, d *Document, change rewrite) (edited Edited, err error) {
	var refusal error
	writeOn := func(stored store.Document) (store.Write, error) {
		write := store.Write{Base: stored.Revision}
		if write.Text, write.Keep, refusal = change(stored.Text); stored.Deleted() {
			refusal = deleted(stored.Name)
		}
		edited, write.Label = Edited{stored.Text, write.Text}, labelFor(stored.Meta, write.Text)
		return write, refusal
	}
	attempt := func() error {
		stored, err := d.profile.Load(d.ID)
		if err != nil {
			return err
		}
		write, err := writeOn(stored)
		if err != nil || write.Text == stored.Text {
			return err
		}
		if write.Keep == "" {
			if _, err := d.profile.AddVersion(d.ID, stored.Text, store.Automatic); err != nil && !errors.Is(err, store.ErrFull) {
				return err
			}
		}
		write.Rebase = writeOn
		_, err = d.profile.Write(d.ID, write)
		return err
	}
	err = retry(ctx, func() (bool, error) {
		err := attempt()
		return errors.Is(err, store.ErrBusy), err
	})
	// The store would put its file's name before the change's own error.
	return edited, cmp.Or(refusal, err)
}

func (l local) replace(ctx context.Context, d *Document, text string, force bool) error {
	if err := d.profile.ReadOnly(); err != nil {
		return err
	}
	held, err := lockAfterCommands(d.profile.LockPath(d.ID))
	if _, taken := errors.AsType[*lock.HeldError](err); err != nil && (!taken || !force) {
		return err
	}
	_, err = l.rewrite(ctx, d, func(string) (string, store.Reason, error) { return text, store.BeforePut, nil })
	return cmp.Or(err, held.Release())
}

// lockAfterCommands waits for other commands, which hold a lock only for one write.
func lockAfterCommands(path string) (*lock.Lock, error) {
	for start := time.Now(); ; {
		held, err := lock.Try(path, lock.Command)
		taken, ok := errors.AsType[*lock.HeldError](err)
		if !ok || taken.Holder.Role != lock.Command || time.Since(start) >= store.MaxWait {
			return held, err
		}
	}
}

// labelFor returns the name of a document that was not given one: its root's
// label. It parses no more of the text than it must, since it runs for each key.
func labelFor(meta store.Meta, text string) string {
	if meta.Named || meta.Source != "" {
		return ""
	}
	for size := 1 << 10; size < len(text); size *= 8 {
		// The second node shows that the first is whole.
		if tree := notation.Parse(text[:size]); len(tree.Nodes) > 2 {
			return tree.Title()
		}
	}
	return notation.Parse(text).Title()
}
