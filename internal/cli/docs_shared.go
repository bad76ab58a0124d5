package cli

import (
	"context"
	"errors"
	"fmt"

	"werkbaum/internal/live"
	"werkbaum/internal/store"
)

// putShared sends a text to a shared document's server. A script that read the
// local copy must not undo, unasked, what others have written since.
func putShared(ctx context.Context, profile *store.Profile, id, text string, force bool) error {
	cached, err := profile.Load(id)
	if err != nil {
		return err
	}
	address := live.Address(cached.Source)
	current, err := live.Client{}.Get(ctx, address)
	if err != nil {
		return sharedError(cached.Entry, err)
	}
	if current.Content != live.Normalise(cached.Text) && !force {
		return fmt.Errorf("%q has another text on %s than here; open it in a window to merge the two, or replace the server's with --force", cached.Name, address.Host())
	}
	if _, err := profile.AddVersion(id, current.Content, store.BeforePut); err != nil {
		return err
	}
	if err := (live.Client{}).Replace(ctx, address, current, text); err != nil {
		return sharedError(cached.Entry, err)
	}
	_, err = profile.Write(id, store.Write{Text: live.Normalise(text)})
	return err
}

// sharedError names the document and its server, but not its address, which is the credential.
func sharedError(doc store.Entry, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, live.ErrNotFound) {
		err = fmt.Errorf("%w; if it was deleted there, a window can restore it", live.ErrNotFound)
	}
	return fmt.Errorf("%q on %s: %w", doc.Name, live.Address(doc.Source).Host(), err)
}
