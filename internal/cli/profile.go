package cli

import (
	"errors"
	"fmt"
	"io"

	"werkbaum/assets"
	"werkbaum/internal/library"
	"werkbaum/internal/live"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

// openProfile opens the profile that --profile names, with the shipped plans in it.
func (g *globals) openProfile() (profile *store.Profile, err error) {
	if g.opened != nil {
		return g.opened, nil
	}
	var shipped []store.Original
	for _, plan := range assets.Shipped() {
		shipped = append(shipped, store.Original(plan))
	}
	g.opened, err = store.Open(g.profile, store.Options{Shipped: shipped})
	return g.opened, err
}

func (g *globals) openLibrary() (*library.Library, error) {
	profile, err := g.openProfile()
	if err != nil {
		return nil, err
	}
	return library.New(profile), nil
}

// findDocument returns the document with an id or a unique name.
func (g *globals) findDocument(ref string) (*library.Document, error) {
	lib, err := g.openLibrary()
	if err != nil {
		return nil, err
	}
	return lib.Find(ref)
}

// tellWhatGaveWay says so if the command had to make room on a full disk.
func (g *globals) tellWhatGaveWay(stderr io.Writer) {
	if g.opened == nil {
		return
	}
	if count := g.opened.GaveWay(); count > 0 {
		_, _ = fmt.Fprintln(stderr, "werkbaum:", wording.GaveWay(count))
	}
}

// withAdvice adds to a refusal by the library what to do about it on the command line.
func withAdvice(err error) error {
	for _, known := range []struct {
		err    error
		advice string
	}{
		{library.ErrDeleted, "`werkbaum docs restore` brings it back"},
		{library.ErrServerChange, "merge the two with --base or in a window, or replace the server's with --force"},
		{store.ErrDamaged, "`werkbaum docs repair` rescues what is left"},
		{store.ErrNotDeleted, "`werkbaum docs rm` comes first"},
		{live.ErrNotFound, "if it was deleted there, a window can restore it"},
	} {
		if errors.Is(err, known.err) {
			return wording.Advised{Err: err, Advice: known.advice}
		}
	}
	return err
}
