package library

import (
	"context"
	"fmt"
	"net/url"

	"werkbaum/internal/store"
)

// Document is a document of the profile. Its Entry is as it was when the
// document was found, and never changes. It is safe for concurrent use.
type Document struct {
	store.Entry
	profile *store.Profile
	kind    kind
}

// Document returns the document that an entry describes. It does not block.
func (l *Library) Document(entry store.Entry) *Document {
	return &Document{entry, l.profile, l.kindOf(entry)}
}

// Can tells what the document's kind allows.
func (d *Document) Can() Abilities { return d.kind.abilities() }

// Where is the path of a document's file, or the host of its address or server.
// The rest of an address may be a credential.
func Where(meta store.Meta) string {
	if path := sourceOf(meta).Path(); path != "" {
		return path
	}
	return Host(meta.Source)
}

// Host returns that of an address, or "".
func Host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// AsPlan returns the document for a command that takes any plan. Editing it
// changes the text in the profile, and for a shared one that on its server.
func (d *Document) AsPlan() Plan { return documentPlan{d} }

type documentPlan struct{ *Document }

func (p documentPlan) Name() string { return p.Entry.Name }
func (p documentPlan) Path() string { return p.kind.Path() }

// Read returns the text in the profile, also that of a deleted document.
func (d *Document) Read(context.Context) (string, error) {
	doc, err := d.profile.Load(d.ID)
	return doc.Text, err
}

// Versions lists the earlier versions, newest first.
func (d *Document) Versions() ([]store.Version, error) { return d.profile.Versions(d.ID) }

// VersionText returns the text of an earlier version, or fails with store.ErrNoVersion.
func (d *Document) VersionText(version store.VersionID) (string, error) {
	return d.profile.VersionText(d.ID, version)
}

// NameVersion gives an earlier version a name, and so keeps it for good. A blank name takes that away.
func (d *Document) NameVersion(version store.VersionID, name string) error {
	return d.profile.NameVersion(d.ID, version, name)
}

// rewrite is a Change that also says why the text it replaces must stay for good, if it must.
type rewrite func(text string) (next string, keep store.Reason, err error)

// Edit is Plan's. The text from before is kept as a version.
func (d *Document) Edit(ctx context.Context, change Change) (Edited, error) {
	return d.rewrite(ctx, func(text string) (next string, keep store.Reason, err error) {
		if next, err = change(text); IsLargeDeletion(len(text), len(text)-len(next)) {
			keep = store.BeforeDeletion
		}
		return next, keep, err
	})
}

func (d *Document) rewrite(ctx context.Context, change rewrite) (Edited, error) {
	if d.Deleted() {
		return Edited{}, deleted(d.Name)
	}
	return d.kind.rewrite(ctx, d, change)
}

// IsLargeDeletion tells whether removing so many bytes at once may be a slip,
// such as a key after Select All, so that the text before it must stay for good.
func IsLargeDeletion(size, removed int) bool { return removed > 0 && 4*removed >= size }

// Replace makes a text the whole text, and keeps the one before as a version.
// Unless forced, it fails with a *lock.HeldError while a window holds the
// document, and with ErrServerChange if others have changed a shared one unseen.
func (d *Document) Replace(ctx context.Context, text string, force bool) error {
	if d.Deleted() {
		return deleted(d.Name)
	}
	return d.kind.replace(ctx, d, text, force)
}

// Snapshot keeps the present text as a version, under a name unless that is
// blank, and has the server of a shared document keep its own as a milestone.
// If only the server fails, the version comes with the error.
func (d *Document) Snapshot(ctx context.Context, name string) (store.VersionID, error) {
	text, err := d.Read(ctx)
	if err != nil {
		return 0, err
	}
	version, err := d.profile.AddNamedVersion(d.ID, text, name)
	if err != nil {
		return 0, err
	}
	return version, d.kind.mark(ctx)
}

// Rename gives it a name, held or not, and a shared one on its server too. A
// blank name fails with store.ErrEmptyName.
func (d *Document) Rename(ctx context.Context, name string) error {
	if name = store.CleanName(name); name == "" {
		return store.ErrEmptyName
	}
	return d.kind.rename(ctx, d, name)
}

// Delete moves it to "Recently deleted". Its file, or the plan on its server, stays.
func (d *Document) Delete() error { return d.kind.remove(d) }

// Restore brings it back from "Recently deleted", or fails with store.ErrErased.
func (d *Document) Restore() error {
	_, err := d.profile.Restore(d.ID)
	return err
}

// Erase removes a deleted document's text and versions for good, or fails with store.ErrNotDeleted.
func (d *Document) Erase() error { return d.profile.Erase(d.ID) }

func deleted(name string) error { return fmt.Errorf("%q: %w", name, ErrDeleted) }
