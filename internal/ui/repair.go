package ui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/kit"
	"werkbaum/internal/wording"
	"werkbaum/internal/workspace"
)

// repairing offers the ways out wherever a damaged document is in the way.
type repairing struct {
	documents
	background *background
	library    *library.Library
}

// offer reports whether the error is about a damaged document, and so is dealt with.
func (r repairing) offer(err error) bool {
	file, named := errors.AsType[*store.FileError](err)
	if !named || !errors.Is(err, store.ErrDamaged) || filepath.Dir(file.Path) != r.library.Profile().DocsDir() {
		return false
	}
	key, _ := store.KeyOfFile(filepath.Base(file.Path))
	go func() {
		entry, _ := r.library.Profile().Entry(key) // for its name
		kit.Post(func() {
			r.dialogs.ask(i18n.T("repair.title", "Name", cmp.Or(entry.Name, key)), i18n.T("repair.offer"),
				do(i18n.T("repair.putAway"), func() { r.putAway(key) }), cancel(), do(i18n.T("repair.repair"), func() { r.repair(key) }))
		})
	}()
	return true
}

func (r repairing) repair(key string) {
	r.background.run(i18n.T("repair.repair"), func(context.Context, func(float64)) func() {
		repaired, err := r.library.Repair(key)
		if err != nil {
			return func() { r.dialogs.report(err) }
		}
		return func() {
			r.openThen(workspace.Document(repaired.ID), func() {
				r.dialogs.ask(repaired.Name, wording.Repair(repaired),
					do(i18n.T("repair.putDamagedAway"), func() { r.putAway(key) }), do(i18n.T("common.close"), nil))
			})
		}
	})
}

func (r repairing) putAway(key string) {
	r.background.run(i18n.T("repair.putAway"), func(context.Context, func(float64)) func() {
		path, err := r.library.PutAway(key)
		return func() { r.dialogs.confirm(wording.PutAway(path))(err) }
	})
}
