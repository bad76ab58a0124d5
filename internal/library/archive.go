package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"werkbaum/internal/git"
	"werkbaum/internal/live"
	"werkbaum/internal/plain"
	"werkbaum/internal/source"
	"werkbaum/internal/store"
)

// Archived tells what Archive did.
type Archived struct {
	Written bool
	// KeptIn is the document whose history has the file's own changes, if it had any.
	KeptIn string
}

// Archive writes a shared plan's text to a file, unless only the line ends differ,
// which git may have made. A text that neither git nor the server has is first
// kept as a version; only then is a profile needed, and opened.
func Archive(ctx context.Context, path string, address live.Address, text string, open func() (*Library, error)) (done Archived, err error) {
	old, err := source.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) || err == nil && plain.WithLF(old.Text) == text {
		return done, err
	}
	if old.Text != "" && !isArchived(ctx, path, address, plain.WithLF(old.Text)) {
		if done.KeptIn, err = keepFileText(ctx, open, path, old.Text); err != nil {
			return Archived{}, fmt.Errorf("it has changes of its own, which cannot be kept: %w", err)
		}
	}
	err = source.SaveFile(path, text, old.Encoding, func() error {
		if now, _ := source.ReadFile(path); now.Text != old.Text {
			return ErrOutsideChange
		}
		return nil
	})
	done.Written = err == nil
	return done, err
}

// isArchived reports whether a file's last commit or the server's history has a
// text. What cannot be asked does not have it.
func isArchived(ctx context.Context, path string, address live.Address, text string) bool {
	if file, err := git.Find(ctx, path); err == nil {
		if committed, _, _ := file.At(ctx, "HEAD"); plain.WithLF(committed) == text {
			return true
		}
	}
	history, _ := live.Client{}.History(ctx, address)
	return slices.ContainsFunc(history, func(entry live.Entry) bool { return entry.Content == text })
}

func keepFileText(ctx context.Context, open func() (*Library, error), path, text string) (id string, err error) {
	lib, err := open()
	if err != nil {
		return "", err
	}
	opened, err := lib.OpenFile(ctx, path)
	if err != nil {
		return "", err
	}
	return opened.ID, lib.Document(opened.Entry).Keep(text, store.BeforeReload)
}
