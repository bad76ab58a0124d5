package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"werkbaum/internal/live"
	"werkbaum/internal/live/roster"
	"werkbaum/internal/plain"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// shared is a plan on a server. As a document, its text in the profile is only
// a cache for lists and commands; a window's unsent work is in package roster.
type shared struct{ address live.Address }

func (shared) abilities() Abilities { return Abilities{Sync: true} }
func (s shared) Name() string       { return s.address.Host() }
func (shared) Path() string         { return "" }

// failed names the server, but not the address, which is the key to the plan.
func (s shared) failed(err error) error {
	if err == nil {
		return nil
	}
	return &source.FetchError{Address: s.Name(), Err: err}
}

func (s shared) fetch(ctx context.Context) (Content, error) {
	text, err := s.Read(ctx)
	return Content{Text: text}, err
}

func (s shared) Read(ctx context.Context) (string, error) {
	doc, err := live.Client{}.Get(ctx, s.address)
	return doc.Content, s.failed(err)
}

// Edit leaves a milestone, so that everybody can go back to the text before it.
func (s shared) Edit(ctx context.Context, change Change) (edited Edited, err error) {
	err = retry(ctx, func() (bool, error) {
		current, err := live.Client{}.Get(ctx, s.address)
		if err != nil {
			return false, s.failed(err)
		}
		after, err := change(current.Content)
		if edited = (Edited{current.Content, plain.WithLF(after)}); err != nil || edited.After == edited.Before {
			return false, err
		}
		err = live.Client{}.Replace(ctx, s.address, current, after)
		return errors.Is(err, live.StatusError(http.StatusConflict)), s.failed(err)
	})
	return edited, err
}

func (s shared) rewrite(ctx context.Context, d *Document, change rewrite) (Edited, error) {
	edited, err := s.Edit(ctx, func(text string) (string, error) {
		next, keep, err := change(text)
		if err == nil && plain.WithLF(next) != text {
			_, err = d.profile.AddVersion(d.ID, text, cmp.Or(keep, store.Automatic))
		}
		return next, err
	})
	if err != nil {
		return edited, err
	}
	if _, err = d.profile.Write(d.ID, store.Write{Text: edited.After}); errors.Is(err, store.ErrBusy) {
		err = nil // The edit is made. Whoever holds the cache is writing a newer text to it.
	}
	return edited, err
}

// replace sees to it that a script which read the cache does not undo, unasked,
// what others have written since.
func (s shared) replace(ctx context.Context, d *Document, text string, force bool) error {
	cached, err := d.Read(ctx)
	if err != nil {
		return err
	}
	_, err = s.rewrite(ctx, d, func(current string) (string, store.Reason, error) {
		if current != plain.WithLF(cached) && !force {
			return "", "", fmt.Errorf("%q: %w", d.Name, ErrServerChange)
		}
		return text, store.BeforePut, nil
	})
	return err
}

func (s shared) mark(ctx context.Context) error {
	current, err := live.Client{}.Get(ctx, s.address)
	if err == nil {
		err = live.Client{}.Replace(ctx, s.address, current, current.Content)
	}
	return s.failed(err)
}

func (s shared) rename(ctx context.Context, d *Document, name string) error {
	doc, err := live.Client{}.Rename(ctx, s.address, name)
	if err != nil {
		return s.failed(err)
	}
	_, err = d.profile.Rename(d.ID, doc.Title)
	return err
}

func (shared) remove(d *Document) error { return d.Roster().Leave() }

// Roster returns the records of those who write to a shared document from this profile.
func (d *Document) Roster() roster.Roster { return roster.Roster{Profile: d.profile, Document: d.ID} }

// SharedAddress returns the address of a document that Can().Sync. Whoever knows it can edit the plan.
func (d *Document) SharedAddress() live.Address { return live.Address(d.Source) }

// FollowTitle gives a shared document the name that it has on its server.
func (d *Document) FollowTitle(title string) error {
	if name := store.CleanName(title); name == "" || name == d.Name {
		return nil
	}
	_, err := d.profile.Rename(d.ID, title)
	return err
}

// Milestones lists the versions that a shared document's server keeps, newest
// first. The first is its present text. Other documents fail with ErrNoSource.
func (d *Document) Milestones(ctx context.Context) ([]live.Entry, error) {
	if !d.Can().Sync {
		return nil, ErrNoSource
	}
	entries, err := live.Client{}.History(ctx, d.SharedAddress())
	slices.Reverse(entries)
	return entries, err
}

// RestoreOnServer brings back a shared document that was deleted there.
func (d *Document) RestoreOnServer(ctx context.Context) error {
	if !d.Can().Sync {
		return ErrNoSource
	}
	return live.Client{}.Restore(ctx, d.SharedAddress())
}
